#pragma once

#include "models/planning/Cluster.h"

namespace tw {

/// Whether the machine takes this many of the accelerator. True where the counts are not known.
bool takesCount(const Machine& machine, const Accelerator& accelerator, qint64 count);

/// The counts to offer, smallest first; for TPU boards, the board and the smaller Pods.
QList<int> allowedCounts(const Machine& machine, const Accelerator& accelerator);

/// The allowed count closest to `wanted`; the larger of two that are equally close.
int nearestCount(const QList<int>& allowed, qint64 wanted);

/// Another machine type. What is part of a machine comes and goes with it; what the user attached stays.
Hardware withMachine(Hardware hardware, const QString& machineId, const Catalog& catalog);

/// Another accelerator, or none, in a count that exists. The machine stays unless it is the only way to name the TPU.
Hardware withAccelerator(Hardware hardware, const QString& acceleratorId, const Catalog& catalog);

/// Valid hardware with this accelerator (or none), closest first: by count, then by how near it is in size to
/// `sizedLike`, or else to the machine of `like`.
QList<Hardware> nearestHardware(const Hardware& like, const QString& acceleratorId, qint64 count,
                                const Catalog& catalog, const Machine* sizedLike = nullptr);

/// Whether the workers have the master's hardware, and so will follow its changes.
bool workersFollowMaster(const Spec& job);

/// Sets a role's hardware, and the workers' too while they follow the master.
void setHardware(Spec& job, Role role, const Hardware& hardware);

} // namespace tw
