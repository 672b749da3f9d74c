#pragma once

#include "models/code/Program.h"
#include "models/code/ScriptOption.h"

namespace tw {

/// From argparse, click, Typer, absl, Fire, HfArgumentParser or Hydra.
ScriptOptions findOptions(const Program& program);

} // namespace tw
