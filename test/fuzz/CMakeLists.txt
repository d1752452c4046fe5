add_executable(mat-fuzz EXCLUDE_FROM_ALL FuzzParsers.cpp)
target_compile_definitions(mat-fuzz PRIVATE MAT_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
target_link_libraries(mat-fuzz PRIVATE MatEvaluator)
target_link_options(mat-fuzz PRIVATE -fsanitize=fuzzer)

# Coverage of the parsers alone keeps the search on them.
set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
set(lib ${PROJECT_SOURCE_DIR}/lib)
file(GLOB parsers
  ${lib}/Syntax/L*.cpp ${lib}/Syntax/Parse*.cpp ${lib}/Syntax/Resolve.cpp
  ${lib}/Syntax/Validation.cpp
  ${lib}/Runtime/Display/Escapes.cpp ${lib}/Runtime/Display/Format.cpp
    ${lib}/Builtins/Core/ProfileFormat.cpp
  ${lib}/Builtins/Files/Delimited.cpp ${lib}/Builtins/Files/TextScan*.cpp
  ${lib}/Builtins/Text/Input.cpp ${lib}/Builtins/Text/JsonDecode.cpp
  ${lib}/Builtins/Text/RegexSyntax.cpp ${lib}/Builtins/Text/Scanning.cpp)
set_property(SOURCE ${parsers} TARGET_DIRECTORY MatSyntax MatRuntime MatBuiltins
  APPEND PROPERTY COMPILE_OPTIONS ${coverage})
