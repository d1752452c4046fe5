add_mat_runtime_library(MatCAPI $<TARGET_NAME_IF_EXISTS:MatABI> MatEvaluator)
target_include_directories(MatCAPI PRIVATE ${PROJECT_SOURCE_DIR}/lib/Builtins)
