if(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
  message(FATAL_ERROR "The beltbench library uses GCC's vector types and built-in functions, which "
                      "Microsoft's compiler lacks. On Windows, build it with mingw-w64.")
endif()
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/ports/c/[^/]*$")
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
if(MINGW)
  # The printf of msvcrt.dll does not know %zu.
  target_compile_definitions(beltbench_core PRIVATE __USE_MINGW_ANSI_STDIO=1)
  # GCC spills AVX registers with moves that need 32-byte alignment, to a stack that Windows aligns
  # to 16 (GCC bug 54412). This has the assembler write unaligned moves in their place.
  target_compile_options(beltbench_core PRIVATE
                         $<$<C_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
endif()
target_link_libraries(beltbench_core PUBLIC Threads::Threads)
beltbench_strict_warnings(beltbench_core)

if(BELTBENCH_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/beltbench)
  install(TARGETS beltbench_core EXPORT beltbench INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/beltbench TYPE INCLUDE)
  install(EXPORT beltbench NAMESPACE beltbench:: FILE beltbench-targets.cmake
          DESTINATION ${package_directory})
  write_basic_package_version_file(beltbench-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES beltbench-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/beltbench-config-version.cmake
          DESTINATION ${package_directory})

  # Relative to the .pc file, so that the prefix can be chosen at install time, or moved later.
  file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(beltbench.pc.in beltbench.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/beltbench.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
