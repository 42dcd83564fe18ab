#include "adapters/panel/panel.hpp"

#include <boost/test/unit_test.hpp>

using namespace workbench;

namespace {

/// For a server that was reached at 192.0.2.7, on a machine named `box`.
bool passes(const std::string& host, std::optional<std::string> origin = {}) {
  return is_own_origin({.host = host,
                        .origin = std::move(origin),
                        .reached = boost::asio::ip::make_address("::ffff:192.0.2.7")},
                       "box");
}

} // namespace

BOOST_AUTO_TEST_SUITE(panel_guards)

BOOST_AUTO_TEST_CASE(only_our_own_names_and_addresses_are_a_host) {
  for (const auto* own :
       {"192.0.2.7:9464", "BOX:9464", "box", "localhost:1", "127.0.0.1", "[::1]:9464"})
    BOOST_TEST(passes(own), own);
  for (const auto* foreign :
       {"", ":9464", "[", "192.0.2.8:9464", "box.site.example", "127.0.0.1.site.example"})
    BOOST_TEST(!passes(foreign), foreign);
}

BOOST_AUTO_TEST_CASE(an_origin_must_be_the_host_itself) {
  BOOST_TEST(passes("box:9464", "http://box:9464"));
  for (const auto* foreign : {"", "null", "http://box:9465", "http://localhost:9464"})
    BOOST_TEST(!passes("box:9464", foreign), foreign);
}

BOOST_AUTO_TEST_SUITE_END()
