find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      CCACHE_DEPEND=1 ${CCACHE})
endif()

set(common_headers <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <set>
    <stop_token> <string> <unordered_map> <variant> <vector> <boost/system/result.hpp>
    <fmt/format.h> <nlohmann/json.hpp>)

# One static library from every source in the folder of that name.
function(add_layer name)
  cmake_parse_arguments(layer "" "" "USES;PRECOMPILE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${layer_USES})
  target_precompile_headers(${name} PRIVATE ${common_headers} ${layer_PRECOMPILE})
endfunction()
