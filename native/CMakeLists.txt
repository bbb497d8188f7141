cmake_minimum_required(VERSION 3.21)
project(pairbench LANGUAGES C CXX)

option(PAIRBENCH_WERROR "Treat warnings as errors" OFF)
set(PAIRBENCH_FAMILIES "" CACHE STRING "The families to prebuild, joined by +; empty for all")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_INSTALL_RPATH "$ORIGIN" "$ORIGIN/lib")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${PAIRBENCH_WERROR}>:-Werror>)

find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_library(GMP_LIBRARY gmp REQUIRED)
find_path(GMP_HEADERS gmpxx.h REQUIRED)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
include(cmake/cargo.cmake)
include(cmake/dalek.cmake)
include(cmake/mcl.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(pairbench SHARED ${core_sources})
target_include_directories(pairbench PUBLIC include)
target_include_directories(pairbench SYSTEM PRIVATE "${GMP_HEADERS}")
# The backends view arrays of words as their libraries' types.
target_compile_options(pairbench PRIVATE -fno-strict-aliasing -fno-semantic-interposition)
target_precompile_headers(pairbench PRIVATE include/pairbench/pairbench.hpp <numeric> <map>)
target_link_libraries(pairbench PRIVATE mcl dalek OpenSSL::Crypto "${GMP_LIBRARY}" ${CMAKE_DL_LIBS})

file(GLOB binding_sources CONFIGURE_DEPENDS bindings/*.cpp)
pybind11_add_module(_native NO_EXTRAS ${binding_sources})
target_link_libraries(_native PRIVATE pairbench)
# The work is done in the library, and these two cut the module's build to a third.
set_target_properties(_native PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(_native PRIVATE $<IF:$<CONFIG:Debug>,-O0,-O1>)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" flags)
target_compile_definitions(
  _native
  PRIVATE "PAIRBENCH_BUILT_WITH=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${flags}\"")

# For clang-tidy, which can read neither GCC's precompiled headers nor a unity build.
set(outside "$<TARGET_PROPERTY:mcl,INTERFACE_INCLUDE_DIRECTORIES>" ${pybind11_INCLUDE_DIR}
            ${Python_INCLUDE_DIRS})
file(GENERATE OUTPUT tidy-flags CONTENT "-isystem \"$<JOIN:${outside},\" -isystem \">\"\n")

install(TARGETS pairbench DESTINATION runner/lib)
install(TARGETS _native DESTINATION runner)
install(DIRECTORY include DESTINATION runner)

include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ features.h HAS_GLIBC)
if(HAS_GLIBC)
  add_library(pairbench_heap SHARED heap/heap.c)
  target_compile_options(pairbench_heap PRIVATE -fno-builtin)
  install(TARGETS pairbench_heap DESTINATION runner/lib)
endif()

# The built-in plugins go through the same builder as a user's, so that the two compare fairly.
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH checkout)
set(prebuilt "${CMAKE_BINARY_DIR}/prebuilt-werror-${PAIRBENCH_WERROR}")
add_custom_target(
  plugins ALL
  COMMAND "${CMAKE_COMMAND}" -E env "CXX=${CMAKE_CXX_COMPILER}" "${Python_EXECUTABLE}" -B -m
          runner.catalog.prebuild "${prebuilt}" "--families=${PAIRBENCH_FAMILIES}"
          $<$<BOOL:${PAIRBENCH_WERROR}>:--werror>
  WORKING_DIRECTORY "${checkout}"
  COMMAND_EXPAND_LISTS VERBATIM)
install(DIRECTORY "${prebuilt}/" DESTINATION runner/prebuilt)

if(SKBUILD)
  add_custom_target(
    notices ALL
    COMMAND "${Python_EXECUTABLE}" "${checkout}/scripts/notices.py" "${CMAKE_BINARY_DIR}/licenses"
            --cargo "${CARGO}" --crate "${dalek_build}" --mcl ${mcl_notices}
    VERBATIM)
  add_dependencies(notices dalek_crate)
  install(DIRECTORY "${CMAKE_BINARY_DIR}/licenses" DESTINATION "${SKBUILD_METADATA_DIR}")
endif()

# An editable install reads these from the checkout.
if(NOT SKBUILD_STATE STREQUAL "editable")
  install(DIRECTORY "${checkout}/conf" "${checkout}/plugins" DESTINATION runner/_bundled
          PATTERN __pycache__ EXCLUDE)
endif()
