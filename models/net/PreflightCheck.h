#pragma once

#include "models/base/Cancellation.h"

#include <QString>

#include <functional>

namespace tw {

/// "Unknown" is never shown as passed, and never blocks.
enum class CheckStatus { Passed, Failed, Unknown };

struct CheckResult {
    CheckStatus status = CheckStatus::Unknown;
    QString message;
    QString remedy;           ///< A link, or a command to copy.
    bool unreachable = false; ///< Unknown because there was no answer, or no sign-in.

    bool remedyIsLink() const { return remedy.startsWith("https://"); }

    static CheckResult passed(const QString& message) { return {CheckStatus::Passed, message}; }
    static CheckResult failed(const QString& message, const QString& remedy)
    {
        return {CheckStatus::Failed, message, remedy};
    }
    static CheckResult unknown(const QString& message, const QString& remedy = {})
    {
        return {CheckStatus::Unknown, message, remedy};
    }
};

/// One read-only question to the cloud about a job.
struct PreflightCheck {
    QString id;
    QString title;
    std::function<CheckResult(const Cancellation&)> run;
};

} // namespace tw
