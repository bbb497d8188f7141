# Defines the target `mcl`: from MCL_SOURCE_DIR, else an installed mcl, else the pinned crate.
# It is always one shared library, because its curve lives in static members of templates.
# Sets mcl_notices, the places that hold the notices of what is taken from it.
include(ExternalProject)

if(NOT MCL_SOURCE_DIR)
  set(MCL_SOURCE_DIR "$ENV{MCL_SOURCE_DIR}")
endif()
if(NOT MCL_SOURCE_DIR)
  find_path(MCL_INSTALLED_HEADERS mcl/g1_def.hpp)
  find_library(MCL_INSTALLED_LIBRARY ${CMAKE_SHARED_LIBRARY_PREFIX}mcl${CMAKE_SHARED_LIBRARY_SUFFIX})
endif()

add_library(mcl SHARED IMPORTED)
target_compile_definitions(mcl INTERFACE MCL_FP_BIT=384 MCL_FR_BIT=256)

if(NOT MCL_SOURCE_DIR AND MCL_INSTALLED_HEADERS AND MCL_INSTALLED_LIBRARY)
  set_target_properties(mcl PROPERTIES IMPORTED_LOCATION "${MCL_INSTALLED_LIBRARY}")
  target_include_directories(mcl INTERFACE "${MCL_INSTALLED_HEADERS}")
  set(mcl_notices "${MCL_INSTALLED_HEADERS}/mcl" "${MCL_INSTALLED_HEADERS}/cybozu")
  return()
endif()

if(NOT MCL_SOURCE_DIR)
  set(crate "${CMAKE_BINARY_DIR}/mcl-crate")
  set(MCL_SOURCE_DIR "${crate}/vendor/mcl_rust/mcl")
  if(NOT EXISTS "${MCL_SOURCE_DIR}/CMakeLists.txt")
    file(COPY "${CMAKE_CURRENT_LIST_DIR}/Cargo.toml" DESTINATION "${crate}")
    file(TOUCH "${crate}/unused.rs")
    execute_process(COMMAND "${CARGO}" vendor --quiet WORKING_DIRECTORY "${crate}" OUTPUT_QUIET
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
endif()

# A project of its own, since its build files fail under Ninja.
set(mcl_build "${CMAKE_BINARY_DIR}/mcl")
set(mcl_library "${mcl_build}/lib/libmcl.so.3")
ExternalProject_Add(
  mcl_project
  SOURCE_DIR "${MCL_SOURCE_DIR}"
  BINARY_DIR "${mcl_build}"
  CMAKE_GENERATOR "Unix Makefiles"
  CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DMCL_TEST_WITH_GMP=OFF
             -DCMAKE_EXPORT_NO_PACKAGE_REGISTRY=ON "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
  BUILD_COMMAND "${CMAKE_COMMAND}" --build . --target mcl
  BUILD_BYPRODUCTS "${mcl_library}"
  INSTALL_COMMAND "")
set_target_properties(mcl PROPERTIES IMPORTED_LOCATION "${mcl_library}")
target_include_directories(mcl INTERFACE "${MCL_SOURCE_DIR}/include")
# Ninja waits for the library's file alone, and compiles our sources meanwhile.
if(NOT CMAKE_GENERATOR MATCHES Ninja)
  add_dependencies(mcl mcl_project)
endif()

# A wheel cannot hold symbolic links, so the library is copied under the name that is loaded.
set(mcl_copy "${CMAKE_BINARY_DIR}/mcl-install/libmcl.so.3")
ExternalProject_Add_Step(
  mcl_project copy
  COMMAND "${CMAKE_COMMAND}" -E copy "${mcl_library}" "${mcl_copy}"
  DEPENDEES build)
install(PROGRAMS "${mcl_copy}" DESTINATION runner/lib)
install(DIRECTORY "${MCL_SOURCE_DIR}/include/" DESTINATION runner/mcl/include)
set(mcl_notices "${MCL_SOURCE_DIR}/COPYRIGHT" "${MCL_SOURCE_DIR}/include" "${MCL_SOURCE_DIR}/src")
