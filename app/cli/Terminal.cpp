#include "app/cli/Terminal.h"

#include "models/formats/TextFile.h"

#include <QFile>

#ifdef Q_OS_WIN
#include <qt_windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#else
#include <termios.h>
#include <unistd.h>
#endif

#include <csignal>
#include <cstdio>
#include <iostream>

namespace tw::cli {
namespace {

Cancellation interrupted = false;

void noteInterruption(int /*signal*/)
{
    interrupted = true;
}

#ifdef Q_OS_WIN

HANDLE handleOf(FILE* stream)
{
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

/// isatty() would count NUL as a terminal.
bool isTerminal(FILE* stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode);
}

void setConsoleFlag(FILE* stream, DWORD flag, bool isOn)
{
    if (DWORD mode = 0; GetConsoleMode(handleOf(stream), &mode))
        SetConsoleMode(handleOf(stream), isOn ? mode | flag : mode & ~flag);
}

void setEcho(bool isOn)
{
    setConsoleFlag(stdin, ENABLE_ECHO_INPUT, isOn);
}

#else

bool isTerminal(FILE* stream)
{
    return isatty(fileno(stream)) != 0;
}

void setEcho(bool isOn)
{
    if (termios settings{}; tcgetattr(fileno(stdin), &settings) == 0) {
        settings.c_lflag = isOn ? settings.c_lflag | ECHO : settings.c_lflag & ~tcflag_t(ECHO);
        tcsetattr(fileno(stdin), TCSANOW, &settings);
    }
}

#endif

} // namespace

QStringList commandLine(int argc, [[maybe_unused]] char* argv[])
{
    QStringList words;
#ifdef Q_OS_WIN
    // argv has lost what the local code page can't hold.
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    for (int i = 0; i < argc; ++i)
        words.append(QString::fromWCharArray(wide[i]));
    LocalFree(wide);
#else
    for (int i = 0; i < argc; ++i)
        words.append(QString::fromLocal8Bit(argv[i]));
#endif
    return words;
}

void prepareTerminal()
{
#ifdef Q_OS_WIN
    for (FILE* stream : {stdin, stdout, stderr})
        _setmode(_fileno(stream), _O_BINARY);
    setConsoleFlag(stderr, ENABLE_VIRTUAL_TERMINAL_PROCESSING, true);
    // The console is shared with the shell, which gets its code page back.
    static const UINT codePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(codePage); });
#endif
}

const Cancellation& interruption()
{
    std::signal(SIGINT, noteInterruption);
    std::signal(SIGTERM, noteInterruption);
    return interrupted;
}

bool hasTerminalInput()
{
    return isTerminal(stdin);
}

std::optional<QString> readLine()
{
#ifdef Q_OS_WIN
    // A console's bytes are in an old code page.
    std::array<wchar_t, 8192> typed{};
    if (DWORD size = 0; ReadConsoleW(handleOf(stdin), typed.data(), DWORD(typed.size()), &size, nullptr))
        return size > 0 ? std::optional(QString::fromWCharArray(typed.data(), size)) : std::nullopt;
#endif
    std::string line;
    return std::getline(std::cin, line) ? std::optional(QString::fromStdString(line)) : std::nullopt;
}

void printResult(const QString& text)
{
    const QByteArray bytes = text.toUtf8();
    std::fwrite(bytes.constData(), 1, bytes.size(), stdout);
}

void printMessage(const QString& text)
{
    std::fprintf(stderr, "%s\n", text.toUtf8().constData());
}

std::optional<QString> ask(const QString& question)
{
    std::fprintf(stderr, "%s ", question.toUtf8().constData());
    const std::optional<QString> line = readLine();
    if (!line) {
        printMessage({});
        return std::nullopt;
    }
    return line->trimmed();
}

QByteArray readSecret(const QString& prompt)
{
    QByteArray value;
    if (hasTerminalInput()) {
        setEcho(false);
        value = ask(prompt).value_or(QString()).toUtf8();
        setEcho(true);
        printMessage({});
    } else if (QFile input; input.open(standardInputDescriptor, QIODevice::ReadOnly)) {
        value = readAll(input).value_or(QByteArray());
    }
    while (value.endsWith('\n') || value.endsWith('\r'))
        value.chop(1);
    return value;
}

void ProgressLine::show(const QString& stage, qint64 done, qint64 total)
{
    if (std::exchange(m_stage, stage) != stage) {
        clear();
        printMessage(stage);
    }
    if (total == 0 || !isTerminal(stderr))
        return;
    const QString line = describeTransfer(done, total, m_timeLeft.update(m_clock.elapsed(), done, total));
    std::fprintf(stderr, "\r%s\x1b[K", line.toUtf8().constData());
    m_isDrawn = true;
}

void ProgressLine::clear()
{
    if (std::exchange(m_isDrawn, false))
        std::fputs("\r\x1b[K", stderr);
}

} // namespace tw::cli
