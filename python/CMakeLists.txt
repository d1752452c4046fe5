# The package is put together in the build tree, so that PYTHONPATH=build/python
# finds it. It uses only the stable ABI, and so serves every Python from 3.11 on.

find_path(MAT_PYTHON_INCLUDE_DIR Python.h PATH_SUFFIXES python3.11 python3.12 python3.13)
if(NOT MAT_PYTHON_INCLUDE_DIR)
  message(STATUS "Python.h was not found, so the Python package is left out")
  return()
endif()

set(package ${CMAKE_CURRENT_BINARY_DIR}/matdialect)
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
add_library(MatPython MODULE ${sources})
set_target_properties(MatPython PROPERTIES
  PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so LIBRARY_OUTPUT_DIRECTORY ${package}
  CXX_VISIBILITY_PRESET hidden BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/lib)
target_include_directories(MatPython SYSTEM PRIVATE ${MAT_PYTHON_INCLUDE_DIR})
target_compile_definitions(MatPython PRIVATE Py_LIMITED_API=0x030B0000 PY_SSIZE_T_CLEAN)
target_link_libraries(MatPython PRIVATE MatDialect)

# A wheel holds the installed tree where these links are.
file(GLOB entries CONFIGURE_DEPENDS matdialect/*.py matdialect/*.pyi matdialect/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(entry ${entries} ${CMAKE_CURRENT_SOURCE_DIR}/matdialect/frontend
    ${PROJECT_BINARY_DIR}/bin ${PROJECT_BINARY_DIR}/lib)
  cmake_path(GET entry FILENAME name)
  file(CREATE_LINK ${entry} ${package}/${name} SYMBOLIC)
endforeach()
