# The tests themselves need no speed, and compile in half the time without it.
add_compile_options(-O0)

add_custom_target(test_programs)

# One Boost.Test program for each code folder. `./dev test` builds them with the sanitizers.
foreach(layer messages config actors adapters)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_executable(test_${layer} support/test_main.cpp ${sources})
  target_link_libraries(test_${layer} PRIVATE ${layer} Boost::unit_test_framework)
  target_precompile_headers(test_${layer} PRIVATE ${common_headers} <boost/test/unit_test.hpp>)
endforeach()
# It must name the module before Boost.Test is included.
set_source_files_properties(support/test_main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_precompile_headers(test_actors PRIVATE <caf/all.hpp>)

# Small programs through which the end-to-end tests reach a layer directly.
file(GLOB drivers CONFIGURE_DEPENDS drivers/*.cpp)
foreach(source ${drivers})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE adapters)
  add_dependencies(test_programs ${name})
endforeach()

add_library(write_faults MODULE support/write_faults.cpp)
add_dependencies(test_programs write_faults)

# Every fuzz target in one program. It links only with cmake/sanitizers.cmake.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_executable(fuzzer ${sources})
target_link_libraries(fuzzer PRIVATE adapters)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
target_precompile_headers(fuzzer PRIVATE ${common_headers})
if(SANITIZED)
  # The fuzzer spends its time in these.
  foreach(target messages config fuzzer)
    target_compile_options(${target} PRIVATE -O1)
  endforeach()
endif()
