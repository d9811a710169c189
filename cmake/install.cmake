# Four components, which packages.cmake turns into Debian packages: cli, sandbox, c and dev.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/install)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hitgrid)

# The paths in a pkg-config file start from its own folder, so that the tree can be moved.
function(hitgrid_install_pkg_config name library requires)
  file(RELATIVE_PATH to_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hitgrid.pc.in ${generated}/${name}.pc @ONLY)
  install(FILES ${generated}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT dev)
endfunction()

function(hitgrid_install_licence component package)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/${package}
          RENAME copyright COMPONENT ${component})
endfunction()

install(TARGETS hitgrid_engine EXPORT hitgrid COMPONENT dev INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/hitgrid TYPE INCLUDE COMPONENT dev
        FILES_MATCHING PATTERN *.hpp PATTERN *.h REGEX "/(bindings|c|detail|probes|checks.hpp|random.hpp)$" EXCLUDE)
hitgrid_install_pkg_config(hitgrid hitgrid_engine libhwy)
hitgrid_install_licence(dev libhitgrid-dev)

if(HITGRID_C)
  install(TARGETS hitgrid_c EXPORT hitgrid RUNTIME COMPONENT c LIBRARY COMPONENT c NAMELINK_COMPONENT dev
          ARCHIVE COMPONENT dev INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  hitgrid_install_pkg_config(hitgrid-c hitgrid_c "")
  hitgrid_install_licence(c libhitgrid-c1)
endif()

install(EXPORT hitgrid NAMESPACE hitgrid:: FILE hitgrid-targets.cmake DESTINATION ${config_folder} COMPONENT dev)
# Releases only add to the interface, so any later one serves.
write_basic_package_version_file(${generated}/hitgrid-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/hitgrid-config.cmake ${generated}/hitgrid-config-version.cmake
        DESTINATION ${config_folder} COMPONENT dev)

if(HITGRID_CLI)
  install(TARGETS hitgrid COMPONENT cli)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC COMPONENT cli PATTERN __pycache__ EXCLUDE)
  install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC COMPONENT cli OPTIONAL)
  hitgrid_install_licence(cli hitgrid)
endif()
if(HITGRID_SANDBOX)
  install(TARGETS hitgrid-sandbox COMPONENT sandbox)
  hitgrid_install_licence(sandbox hitgrid-sandbox)
endif()

# Dependencies outside the system's folders, such as conda's, are still found after installing.
foreach(target hitgrid hitgrid-sandbox hitgrid_c)
  if(TARGET ${target})
    set_property(TARGET ${target} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
endforeach()
