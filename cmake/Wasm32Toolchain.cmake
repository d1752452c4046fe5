# Cross-compiles for wasm32 with Debian's WASI libc and libc++.

set(MAT_WASM32 ON)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Without -nostdlibinc, the host's headers would be found too.
set(CMAKE_C_FLAGS_INIT "-Wno-deprecated")
set(CMAKE_CXX_FLAGS_INIT "-Os -DNDEBUG -Wno-deprecated -msimd128 -nostdlibinc \
-isystem /usr/include/wasm32-wasi/c++/v1 -isystem /usr/include/wasm32-wasi")
