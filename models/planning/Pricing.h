#pragma once

#include "models/planning/Cost.h"
#include "models/planning/Quota.h"

namespace tw {

/// What a service charges for a job, and the quota that the job needs.
class Pricing {
public:
    Pricing() = default;
    virtual ~Pricing() = default;
    Q_DISABLE_COPY_MOVE(Pricing)

    /// What one replica costs.
    virtual Money price(const Spec& job, const Pool& pool, const QString& region) const = 0;
    virtual Cost cost(const Spec& job) const = 0;
    virtual QList<QuotaNeed> quota(const Spec& /*job*/) const { return {}; }
};

} // namespace tw
