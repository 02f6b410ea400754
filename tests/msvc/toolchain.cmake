# Windows x64, with Microsoft's compiler under Wine. bin/cl says which variables it needs.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER "${CMAKE_CURRENT_LIST_DIR}/bin/cl")
set(CMAKE_CXX_COMPILER "${CMAKE_CURRENT_LIST_DIR}/bin/cl")
set(CMAKE_LINKER "${CMAKE_CURRENT_LIST_DIR}/bin/link" CACHE FILEPATH "")
set(CMAKE_AR "${CMAKE_CURRENT_LIST_DIR}/bin/lib" CACHE FILEPATH "")
# Programs get no manifest and no debug information, whose tools need more than Wine has.
set(CMAKE_RC_COMPILER /bin/false)
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT /MANIFEST:NO)
endforeach()
set(CMAKE_TRY_COMPILE_CONFIGURATION Release)
# Microsoft's own C and C++ libraries then run, and not Wine's.
set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded)
