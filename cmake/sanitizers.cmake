# Instruments all our targets with HITGRID_SANITIZE. Included last, so that its flags win. Instrumented code is slow
# to compile, hence the low optimisation.
get_property(own_targets GLOBAL PROPERTY HITGRID_OWN_TARGETS)
foreach(target IN LISTS own_targets)
  set(level -O0)
  if(target STREQUAL hitgrid_engine)
    set(level -O1)
  endif()
  target_compile_options(${target} PRIVATE -fsanitize=${HITGRID_SANITIZE} -fno-sanitize-recover=all
                                           -fno-omit-frame-pointer -g1 ${level})
  target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS HITGRID_SANITIZED)
  target_link_options(${target} PUBLIC -fsanitize=${HITGRID_SANITIZE})
endforeach()

# test_hits counts allocations with its own operator new, which clang's ThreadSanitizer would define again.
if(TARGET test_hits AND HITGRID_SANITIZE MATCHES thread AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  target_link_options(test_hits PRIVATE LINKER:--allow-multiple-definition)
endif()

# Only the parsers guide the fuzzer.
if(HITGRID_FUZZ)
  set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
  target_compile_options(hitgrid_io PRIVATE ${coverage})
endif()

if(TARGET hitgrid-sandbox AND HITGRID_SANITIZE MATCHES address)
  add_library(hitgrid_no_unloading OBJECT ${CMAKE_CURRENT_LIST_DIR}/no_unloading.c)
  target_link_libraries(hitgrid-sandbox PRIVATE hitgrid_no_unloading)
endif()
