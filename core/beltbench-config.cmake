# For find_package(beltbench), which gives the target beltbench::core.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/beltbench-targets.cmake)
