#pragma once

#include <QList>
#include <QStringList>

#include <functional>

namespace tw {

/// An exception that a Python program printed.
struct Traceback {
    struct Frame {
        QString file;
        int line = 0;
    };

    QList<Frame> frames; ///< Outermost first.
    QString error;       ///< Its type and message, with the lines that continue the message.
    QStringList earlier; ///< The errors that it was raised from, nearest first.
};

/// A log, taken apart.
struct LogReading {
    QList<Traceback> tracebacks;
    QStringList otherLines;
};

/// `isNoise` tells the lines to pass over. A traceback whose error is noise is dropped whole.
LogReading readLog(const QString& text, const std::function<bool(const QString&)>& isNoise);

} // namespace tw
