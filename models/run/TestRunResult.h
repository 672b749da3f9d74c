#pragma once

#include "models/diagnose/Explain.h"
#include "models/services/registry/ServiceRegistry.h"

namespace tw {

/// A package that the code imported here, and that the job would not install.
struct UnlistedPackage {
    QString module;
    QString package;
    QString file;
    int line = 0;

    QString describe() const;
};

struct TestRunResult {
    enum class Outcome { Ran, StillRunning, Failed, Stopped };

    Outcome outcome = Outcome::Stopped;
    std::optional<int> exitStatus; ///< Only if it ended by itself.
    QString python;                ///< Such as 3.12; empty if it is not known.
    QList<PackedFile> kept;
    std::optional<Cause> cause;
    QList<Fix> fixes;
    QList<UnlistedPackage> unlisted;
    QStringList untested;

    /// `ran`, `running`, `failed` or `stopped`.
    QString outcomeId() const;
    QString headline() const;
    /// False where it stopped only at something that this computer lacks.
    bool wouldFailInCloud() const;
};

/// Every package that the job would have by name: the project's, the added ones, and the image's.
QStringList packagesProvided(const Job& job, const CodeFacts& facts, const Service& service);

/// Adds the cause of a failure, the fixes, and what such a run can't tell.
void interpret(TestRunResult& result, const QString& log, const Job& job, const CodeFacts& facts,
               const Service& service);

} // namespace tw
