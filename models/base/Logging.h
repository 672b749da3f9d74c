#pragma once

#include <QLoggingCategory>
#include <QStringList>

namespace tw {

Q_DECLARE_LOGGING_CATEGORY(logNet)
Q_DECLARE_LOGGING_CATEGORY(logAccount)
Q_DECLARE_LOGGING_CATEGORY(logSubmit)
Q_DECLARE_LOGGING_CATEGORY(logFiles)

/// Keeps the latest messages in memory, with secrets masked. Ours reach standard error only if TRAINWRIGHT_LOG is set.
void startLogging();
/// Oldest first.
QStringList recentLog();

} // namespace tw
