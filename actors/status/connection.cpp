#include "actors/status/connection.hpp"
