#pragma once

#include "models/job/Capabilities.h"

namespace tw {

/// Has torchrun start a container's command or a package's module, once for each of a machine's GPUs.
/// A command that is a launcher or a shell already is left as it is.
void wrapInTorchrun(Code& code, qint64 gpus, bool severalMachines, const Capabilities& capabilities);

} // namespace tw
