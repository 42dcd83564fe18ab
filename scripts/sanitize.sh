# Sourced by ./dev. build/sanitized holds the unit tests and the fuzzer, under ASan and UBSan.

sanitizer_packages=(clang-19 libclang-rt-19-dev llvm-19 lld)
unit_tests=(test_messages test_config test_actors test_adapters)

build_sanitized() {
  need_modules .
  need_packages "${sanitizer_packages[@]}"
  configure build/sanitized --toolchain "$root/cmake/sanitizers.cmake"
  cmake --build build/sanitized --parallel "${JOBS:-$(nproc)}" --target "$@"
  export ASAN_SYMBOLIZER_PATH=/usr/bin/llvm-symbolizer-19 UBSAN_OPTIONS=print_stacktrace=1
}

test_sanitized() {
  build_sanitized "${unit_tests[@]}" fuzzer
  printf 'build/sanitized/tests/%s\n' "${unit_tests[@]}" |
    xargs -P "${JOBS:-$(nproc)}" -I PROGRAM env PROGRAM --report_level=short
  fuzz_briefly
}
