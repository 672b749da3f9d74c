#pragma once

#include "models/base/Cancellation.h"
#include "models/run/TimeLeft.h"

#include <QElapsedTimer>
#include <QString>

#include <optional>

namespace tw::cli {

/// For QFile::open(). Given `stdin`, Qt on Windows takes the end of a pipe for an error.
constexpr int standardInputDescriptor = 0;

/// The program's name and arguments, in Unicode.
QStringList commandLine(int argc, char* argv[]);

/// Makes a Windows console show UTF-8 and progress, and keeps line ends as they are written.
void prepareTerminal();

/// Standard output holds the result alone.
void printResult(const QString& text);
/// One line on standard error.
void printMessage(const QString& text);

/// Nothing where there is nobody to ask.
std::optional<QString> ask(const QString& question);

/// From the first call on, Ctrl+C or SIGTERM sets this in place of ending the program.
const Cancellation& interruption();

/// On a terminal, one line that is typed and not shown. Otherwise all of standard input. Line breaks at its end are
/// dropped.
QByteArray readSecret(const QString& prompt);

bool hasTerminalInput();
/// Nothing at the end of standard input.
std::optional<QString> readLine();

/// On a terminal, one line on standard error that is drawn again and again. In a pipe, only each stage is named, once.
class ProgressLine {
public:
    ProgressLine() { m_clock.start(); }
    ~ProgressLine() { clear(); }
    Q_DISABLE_COPY_MOVE(ProgressLine)

    void show(const QString& stage, qint64 done, qint64 total);
    void clear();

private:
    QString m_stage;
    bool m_isDrawn = false;
    QElapsedTimer m_clock;
    TimeLeft m_timeLeft;
};

} // namespace tw::cli
