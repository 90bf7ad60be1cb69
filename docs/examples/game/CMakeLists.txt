cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

# Use an installed beltbench, or fetch one: cmake -B build -DBELTBENCH_URL=<its git URL>
if(BELTBENCH_URL)
  set(BELTBENCH_TAG main CACHE STRING "The commit, tag or branch to fetch")
  include(FetchContent)
  FetchContent_Declare(beltbench GIT_REPOSITORY ${BELTBENCH_URL} GIT_TAG ${BELTBENCH_TAG})
  FetchContent_MakeAvailable(beltbench)
else()
  find_package(beltbench REQUIRED)
endif()

foreach(example game loop)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE beltbench::core)
endforeach()
