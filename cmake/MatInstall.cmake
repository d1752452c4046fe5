# The installed tree, which has the layout of the build tree, and its packages.

include(CMakePackageConfigHelpers)

# Sets `result` to the libraries and programs in and below `folder`.
function(collect_mat_targets result folder)
  get_directory_property(names DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  set(found "")
  foreach(name IN LISTS names)
    get_target_property(type ${name} TYPE)
    if(type MATCHES "^(EXECUTABLE|STATIC_LIBRARY|SHARED_LIBRARY)$")
      list(APPEND found ${name})
    endif()
  endforeach()
  foreach(child IN LISTS children)
    collect_mat_targets(below ${child})
    list(APPEND found ${below})
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

collect_mat_targets(libraries ${PROJECT_SOURCE_DIR}/lib)
collect_mat_targets(tools ${PROJECT_SOURCE_DIR}/tools)
list(REMOVE_ITEM tools mat-list-builtins)

# A project that has this one as a subfolder uses the same names.
foreach(name IN LISTS libraries)
  add_library(MatDialect::${name} ALIAS ${name})
  target_compile_features(${name} INTERFACE cxx_std_20)
endforeach()
foreach(name IN LISTS tools)
  add_executable(MatDialect::${name} ALIAS ${name})
endforeach()

set_target_properties(${libraries} ${tools} PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${libraries} ${tools} EXPORT MatDialectTargets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib
  INCLUDES DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/matdialect DESTINATION lib OPTIONAL
  USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include DESTINATION .
  FILES_MATCHING REGEX "\\.(def|h|inc|td)$" PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/matdialect)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/matdialect RENAME copyright)

set(package lib/cmake/MatDialect)
set(config ${PROJECT_BINARY_DIR}/package/MatDialectConfig)
install(EXPORT MatDialectTargets NAMESPACE MatDialect:: DESTINATION ${package})
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/MatDialectConfig.cmake.in ${config}.cmake
  INSTALL_DESTINATION ${package})
write_basic_package_version_file(${config}Version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${config}.cmake ${config}Version.cmake DESTINATION ${package})

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME matdialect)
set(CPACK_PACKAGE_CONTACT "The MatDialect project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Compiler for MATLAB programs, built on MLIR")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Runs unchanged .m files, or turns them into programs, WebAssembly or Fortran.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps finds what the tools load. These are what they run or link with.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  clang-22 lld-22 libgfortran-12-dev liblapacke-dev libmatio11 libomp-22-dev
  libopenblas-dev libqhull-dev libsleef-dev
  binaryen libc++-22-dev-wasm32 libc++abi-22-dev-wasm32 libclang-rt-22-dev-wasm32
  nodejs wasi-libc
  gfortran)
# For those who write passes and front ends.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, libmlir-22-dev, llvm-22-dev, llvm-22-tools, mlir-22-tools")
include(CPack)
