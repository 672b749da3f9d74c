#pragma once

#include "models/run/Environment.h"
#include "models/services/registry/ServiceRegistry.h"

namespace tw {

struct PreflightRow {
    QString id;
    QString title;
    std::optional<CheckResult> result; ///< Unset while it runs.
};
using PreflightRows = QList<PreflightRow>;

/// The id of the only row, when the checks could not start for want of a sign-in.
inline const QString signInCheck = QStringLiteral("sign-in");

bool hasPreflight(const Job& job, const ServiceRegistry& registry, const Environment& environment);

/// Asks the vendor's account about the job, several checks at once. It blocks, and every row that it returns has a
/// result. `onProgress` gets the rows so far, from any thread.
PreflightRows runPreflight(const Job& job, const ServiceRegistry& registry, const Environment& environment,
                           const Cancellation& cancelled,
                           const std::function<void(const PreflightRows&)>& onProgress = {});

qsizetype countOf(const PreflightRows& rows, CheckStatus status);

} // namespace tw
