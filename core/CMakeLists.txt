find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(beltbench_core STATIC ${sources})
add_library(beltbench::core ALIAS beltbench_core)
set_target_properties(beltbench_core PROPERTIES OUTPUT_NAME beltbench EXPORT_NAME core
                      POSITION_INDEPENDENT_CODE ON)
target_include_directories(beltbench_core
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(beltbench_core PRIVATE _POSIX_C_SOURCE=200809L)
# Position-independent code would otherwise keep calls within one file from being inlined.
target_compile_options(beltbench_core PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_link_libraries(beltbench_core PUBLIC Threads::Threads)
beltbench_strict_warnings(beltbench_core)
