# `cpack` makes one archive of everything, and a Debian package for each component, so that a server needs no GL.
set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "the hitgrid authors")
set(CPACK_PACKAGE_VENDOR "the hitgrid authors")
set(CPACK_PACKAGE_FILE_NAME hitgrid-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_DEBIAN_CLI_PACKAGE_NAME hitgrid)
set(CPACK_DEBIAN_CLI_DESCRIPTION "The command-line tool, the manual and its examples.")

set(CPACK_DEBIAN_SANDBOX_PACKAGE_NAME hitgrid-sandbox)
set(CPACK_DEBIAN_SANDBOX_DESCRIPTION "The sandbox, for seeing and tuning casts, stencils, areas and movement.")
set(CPACK_DEBIAN_SANDBOX_PACKAGE_DEPENDS libgl1) # Loaded at run time, so dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_SANDBOX_PACKAGE_RECOMMENDS "fonts-inter, fonts-fork-awesome, fonts-wqy-microhei, zenity, hitgrid")

set(CPACK_DEBIAN_C_PACKAGE_NAME libhitgrid-c1)
set(CPACK_DEBIAN_C_DESCRIPTION "The shared library with the C interface.")
set(CPACK_DEBIAN_C_PACKAGE_SECTION libs)

set(CPACK_DEBIAN_DEV_PACKAGE_NAME libhitgrid-dev)
set(CPACK_DEBIAN_DEV_DESCRIPTION "The headers, the static C++ library, and files for CMake and pkg-config.")
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "libhwy-dev (>= ${hwy_VERSION})")
if(HITGRID_C)
  string(APPEND CPACK_DEBIAN_DEV_PACKAGE_DEPENDS ", libhitgrid-c1 (= ${PROJECT_VERSION})")
endif()

include(CPack)
