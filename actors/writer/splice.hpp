#pragma once

#include "config/layers.hpp"

namespace workbench {

/// `layer` with `patches` added at the end of its list. Every byte that is there stays, except the
/// brackets of an empty list. The new text is read back, and must hold the old items and the new.
outcome<patch_layer> append_patches(const patch_layer& layer, const json& patches);

} // namespace workbench
