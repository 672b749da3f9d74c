#include "models/base/Logging.h"

#include "models/base/Secrets.h"

#include <QDateTime>
#include <QMutex>

#include <atomic>
#include <cstdio>

namespace tw {
namespace {

constexpr qsizetype maxRecordedLines = 1000;

QMutex recordedLinesMutex;
QStringList recordedLines;
std::atomic<QtMessageHandler> nextMessageHandler = nullptr;

void recordMessage(QtMsgType type, const QMessageLogContext& context, const QString& message)
{
    const QString category = context.category;
    const QString time = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs);
    const QString line = QString("%1 %2: %3").arg(time, category, maskSecrets(message));
    {
        const QMutexLocker lock(&recordedLinesMutex);
        recordedLines.append(line);
        if (recordedLines.size() > maxRecordedLines)
            recordedLines.removeFirst();
    }
    if (!category.startsWith("trainwright."))
        nextMessageHandler.load()(type, context, maskSecrets(message));
    else if (qEnvironmentVariableIsSet("TRAINWRIGHT_LOG"))
        std::fprintf(stderr, "%s\n", qUtf8Printable(line));
}

} // namespace

Q_LOGGING_CATEGORY(logNet, "trainwright.net", QtInfoMsg)
Q_LOGGING_CATEGORY(logAccount, "trainwright.account", QtInfoMsg)
Q_LOGGING_CATEGORY(logSubmit, "trainwright.submit", QtInfoMsg)
Q_LOGGING_CATEGORY(logFiles, "trainwright.files", QtInfoMsg)

void startLogging()
{
    const QtMessageHandler previous = qInstallMessageHandler(recordMessage);
    if (previous != recordMessage)
        nextMessageHandler = previous;
}

QStringList recentLog()
{
    const QMutexLocker lock(&recordedLinesMutex);
    return recordedLines;
}

} // namespace tw
