# Defines the target `dalek`: curve25519-dalek behind the C functions of native/dalek.

# Cargo writes its lock file beside the manifest, so it works on a copy.
cmake_path(SET dalek_source NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../dalek")
set(dalek_build "${CMAKE_BINARY_DIR}/dalek")
configure_file("${dalek_source}/Cargo.toml" "${dalek_build}/Cargo.toml" COPYONLY)
configure_file("${dalek_source}/lib.rs" "${dalek_build}/lib.rs" COPYONLY)

file(STRINGS "${dalek_source}/Cargo.toml" dalek_version REGEX "^curve25519-dalek = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" dalek_version "${dalek_version}")

set(dalek_library "${dalek_build}/target/release/libpairbench_dalek.a")
add_custom_command(
  OUTPUT "${dalek_library}"
  # The sources are unpacked for their notices.
  COMMAND "${CARGO}" vendor --quiet --respect-source-config
  COMMAND "${CMAKE_COMMAND}" -E env "DALEK_VERSION=${dalek_version}"
          "${CARGO}" build --quiet --release --target-dir target
  COMMAND "${CMAKE_COMMAND}" -E touch_nocreate "${dalek_library}"
  DEPENDS "${dalek_build}/Cargo.toml" "${dalek_build}/lib.rs"
  WORKING_DIRECTORY "${dalek_build}"
  COMMENT "Compiling curve25519-dalek"
  VERBATIM)
add_custom_target(dalek_crate DEPENDS "${dalek_library}")

set(DALEK_LIBRARY "" CACHE FILEPATH "The same library from another build, to be linked instead")
if(DALEK_LIBRARY)
  set(dalek_library "${DALEK_LIBRARY}")
endif()

find_package(Threads REQUIRED)
add_library(dalek STATIC IMPORTED)
set_target_properties(dalek PROPERTIES IMPORTED_LOCATION "${dalek_library}")
target_link_libraries(dalek INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
# Hidden, nearly all of Rust's standard library is dropped.
target_link_options(
  dalek INTERFACE
  "$<$<PLATFORM_ID:Linux>:LINKER:--gc-sections,--exclude-libs=libpairbench_dalek.a>")
if(NOT CMAKE_GENERATOR MATCHES Ninja)
  add_dependencies(dalek dalek_crate)
endif()
