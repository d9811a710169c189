#pragma once

#include "analysis/answers/hit_case.hpp"
