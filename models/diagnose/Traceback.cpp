#include "models/diagnose/Traceback.h"

#include <QRegularExpression>

#include <optional>

namespace tw {
namespace {

class LogReader {
public:
    explicit LogReader(const std::function<bool(const QString&)>& isNoise) : m_isNoise(isNoise) {}

    LogReading read(const QString& text)
    {
        for (const QString& line : text.split(u'\n', Qt::SkipEmptyParts))
            readLine(line);
        finish();
        return m_reading;
    }

private:
    void readLine(const QString& line)
    {
        static const QRegularExpression frame(R"re(File "([^"]{1,500})", line (\d+))re");
        static const QRegularExpression chain(
            "During handling of the above exception|The above exception was the direct cause");
        static const QRegularExpression serviceLine(
            R"(The replica |exited with a non-zero|^\S{0,30} ?(\d\d[:-]\d\d|INFO|WARNING))");
        constexpr int maxMessageLines = 4;

        if (line.contains("Traceback (most recent call last)")) {
            const QStringList earlier =
                m_isChained && m_open ? QStringList{m_open->error} + m_open->earlier.mid(0, 3) : QStringList();
            if (!std::exchange(m_isChained, false))
                finish();
            m_open = Traceback{.earlier = earlier};
        } else if (m_open && line.contains(chain)) {
            m_isChained = true;
        } else if (const auto match = m_open && m_open->error.isEmpty() ? frame.match(line) : QRegularExpressionMatch();
                   match.hasMatch()) {
            m_open->frames.append({match.captured(1), match.captured(2).toInt()});
        } else if (m_open && m_open->error.isEmpty() && !line.contains("The replica ")) {
            readSourceOrError(line);
        } else if (m_open && m_open->error.count(u'\n') < maxMessageLines && !line.contains(serviceLine)
                   && !m_open->error.isEmpty() && !m_isNoise(m_open->error)) {
            if (!m_isNoise(line))
                m_open->error += u'\n' + line;
        } else if (!m_isNoise(line)) {
            m_reading.otherLines.append(line);
        }
    }

    void readSourceOrError(const QString& line)
    {
        // An exception's name and a colon, or the name alone. A log may put a time or a rank before it.
        static const QRegularExpression error(
            R"((?<![\w.(])(?<!raise |except |as )(?:[a-z_]\w*\.)*[A-Z]\w*(?:Error|Exception|Exit|Interrupt)(?=: |:?$)|^(?:\[\w+\]: )?\K(?:[a-z_]\w*\.)*[A-Z][a-z]\w+(?=: \S))");
        if (const auto match = error.match(line); match.hasMatch())
            m_open->error = line.mid(match.capturedStart());
        else if (!line.startsWith(u' ') && !m_isNoise(line))
            m_reading.otherLines.append(line);
    }

    void finish()
    {
        if (m_open && !m_open->error.isEmpty() && !m_isNoise(m_open->error.section(u'\n', 0, 0)))
            m_reading.tracebacks.append(*m_open);
        else if (m_open && m_open->error.isEmpty())
            m_reading.otherLines.append("Traceback (most recent call last):");
        m_open.reset();
    }

    const std::function<bool(const QString&)>& m_isNoise;
    LogReading m_reading;
    std::optional<Traceback> m_open;
    bool m_isChained = false;
};

} // namespace

LogReading readLog(const QString& text, const std::function<bool(const QString&)>& isNoise)
{
    return LogReader(isNoise).read(text);
}

} // namespace tw
