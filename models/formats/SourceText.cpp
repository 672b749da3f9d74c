#include "models/formats/SourceText.h"

#include "models/formats/Json.h"
#include "models/formats/Yaml.h"
#include "models/job/Text.h"

#include <QRegularExpression>
#include <QStringConverter>
#include <QStringDecoder>

namespace tw {
namespace {

int lineAt(const QString& text, qsizetype position)
{
    return int(QStringView(text).first(position).count(u'\n')) + 1;
}

QString fromWindows1252(const QByteArray& bytes)
{
    // It differs from Latin-1 only from 0x80 to 0x9F.
    static const QString upper = QStringLiteral("€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ");
    QString text = QString::fromLatin1(bytes);
    for (QChar& c : text) {
        if (c.unicode() >= 0x80 && c.unicode() < 0xA0)
            c = upper[c.unicode() - 0x80];
    }
    return text;
}

QStringConverter::Encoding encodingOf(const QByteArray& bytes)
{
    // With no byte order mark, UTF-16 shows in the zero half of each of its first characters.
    const bool isWide = bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0)
                        && (bytes[1] == 0) == (bytes[3] == 0);
    return QStringConverter::encodingForData(bytes).value_or(!isWide         ? QStringConverter::Utf8
                                                             : bytes[0] == 0 ? QStringConverter::Utf16BE
                                                                             : QStringConverter::Utf16LE);
}

QChar straightQuoteFor(QChar c)
{
    return QStringView(u"“”„").contains(c) ? u'"' : QStringView(u"‘’").contains(c) ? u'\'' : QChar();
}

/// One pass over the text that knows, roughly but for all our formats, whether it is within quotes or a comment.
class TypographyFixer {
public:
    explicit TypographyFixer(const QString& text)
        : m_text(text), m_isCommand(text.contains(QRegularExpression("(?m)^[^#\n]{0,200}gcloud")))
    {
    }

    QString run()
    {
        for (m_at = 0; m_at < m_text.size(); ++m_at) {
            const QChar c = m_text[m_at];
            const QChar before = m_out.isEmpty() ? u'\n' : m_out.back();
            if (c == u'\n')
                m_within = QChar();
            if (m_within.isNull())
                takeOutside(c, before);
            else
                takeWithin(c, before);
            if (!m_out.isEmpty() && (m_out.back() != u' ' && m_out.back() != u'\t'))
                m_lastMark = m_out.back();
        }
        return m_out;
    }

    qsizetype firstChange = -1;

private:
    void put(QStringView replacement)
    {
        m_out += replacement;
        if (firstChange < 0 && replacement != QStringView(m_text).sliced(m_at, 1))
            firstChange = m_at;
    }
    void put(QChar c) { put(QStringView(&c, 1)); }

    void takeOutside(QChar c, QChar before)
    {
        const bool afterPrefix =
            QStringView(u"frb").contains(before) && (m_out.size() < 2 || !m_out[m_out.size() - 2].isLetterOrNumber());
        const bool startsValue =
            QStringView(u"\n:-[{,=(+").contains(m_lastMark) || afterPrefix || (m_isCommand && before == u' ');
        if (c.category() == QChar::Separator_Space) {
            put(u' ');
        } else if (QStringView(u"\u200B\u2060\uFEFF\u00AD").contains(c)) {
            put(u"");
        } else if ((c == u'–' || c == u'—') && m_isCommand && before.isSpace()) {
            put(u"--");
        } else if (const QChar straight = straightQuoteFor(c); !straight.isNull() && startsValue) {
            std::tie(m_within, m_wasCurly) = std::tuple(straight, true);
            put(straight);
        } else {
            if (((c == u'"' || c == u'\'') && (!before.isLetterOrNumber() || afterPrefix))
                || (c == u'#' && before.isSpace()))
                std::tie(m_within, m_wasCurly) = std::tuple(c, false);
            put(c);
        }
    }

    void takeWithin(QChar c, QChar before)
    {
        // Text whose outer quotes were curled had its inner ones curled too.
        const QChar plain = m_wasCurly && !straightQuoteFor(c).isNull() ? straightQuoteFor(c) : c;
        const bool isApostrophe =
            c == u'’' && m_text.size() > m_at + 1 && m_text[m_at + 1].isLetter() && before.isLetter();
        m_isEscaped = before == u'\\' && !m_isEscaped && m_within == u'"';
        if (plain == m_within && m_within != u'#' && !m_isEscaped && !isApostrophe)
            m_within = QChar();
        put(isApostrophe ? c : plain);
    }

    const QString& m_text;
    bool m_isCommand;
    QString m_out;
    qsizetype m_at = 0;
    QChar m_within;
    QChar m_lastMark = u'\n';
    bool m_wasCurly = false;
    bool m_isEscaped = false;
};

/// Tabs are taken as indentation only if every width that reads at all reads the same.
Result<ParsedText> readWithTabs(const QString& text, const Failure& refusal)
{
    std::optional<ParsedText> agreed;
    for (const int width : {2, 4, 8}) {
        QStringList lines = text.split(u'\n');
        for (QString& line : lines) {
            qsizetype end = 0;
            qsizetype column = 0;
            for (; end < line.size() && (line[end] == u' ' || line[end] == u'\t'); ++end)
                column += line[end] == u' ' ? 1 : width - column % width;
            line.replace(0, end, QString(column, u' '));
        }
        const Result<ParsedText> parsed = readYaml(lines.join(u'\n'));
        if (parsed && agreed && parsed->tree != agreed->tree)
            return tl::make_unexpected(refusal);
        if (parsed)
            agreed = *parsed;
    }
    if (!agreed)
        return tl::make_unexpected(refusal);
    agreed->findings.append(repairedTextFinding(tr("It is indented with tabs."), refusal.line));
    return *agreed;
}

} // namespace

Finding repairedTextFinding(const QString& what, int line)
{
    return {.rule = "mended-text",
            .severity = Severity::Warning,
            .message = tr("%1 That is mended here, but gcloud would not read it as it is.").arg(what),
            .line = line};
}

Finding typoFinding(const QString& message, int line)
{
    return {.rule = "mended-slip", .severity = Severity::Warning, .message = message, .line = line};
}

Result<SourceText> decodeSource(const QByteArray& bytes)
{
    if (bytes.size() > maxSourceBytes)
        return failure(tr("The file is larger than 5 MB, which no job is."));
    const QStringConverter::Encoding encoding = encodingOf(bytes);
    QStringDecoder decoder(encoding, QStringConverter::Flag::Stateless);
    SourceText source{decoder.decode(bytes)};
    QString& text = source.text;
    const auto isSpoilt = [](QChar c) { return c == QChar::ReplacementCharacter; };
    // A file that is partly good UTF-8 is damaged, not in another encoding.
    const bool isWindows =
        decoder.hasError() && encoding == QStringConverter::Utf8 && !bytes.startsWith("\xEF\xBB\xBF")
        && std::all_of(text.cbegin(), text.cend(), [&](QChar c) { return c.unicode() < 0x80 || isSpoilt(c); });
    if (isWindows)
        text = fromWindows1252(bytes);
    text.replace("\r\n", "\n").replace(u'\r', u'\n');
    if (text.contains(QChar::Null))
        return failure(tr("This is not a text file."), lineAt(text, text.indexOf(QChar::Null)));
    if (const qsizetype spoilt = text.indexOf(QChar::ReplacementCharacter); decoder.hasError() && spoilt >= 0)
        return failure(tr("This line is not valid UTF-8. Save the file as UTF-8."), lineAt(text, spoilt));
    if (isWindows || encoding != QStringConverter::Utf8)
        source.findings.append(
            repairedTextFinding(tr("The file is in %1, not UTF-8.").arg(isWindows ? "Windows-1252" : "UTF-16"), 1));
    return source;
}

QList<SourceText> fencedBlocks(const SourceText& source)
{
    constexpr qsizetype maxBlocks = 20;
    static const QRegularExpression fence(R"((?m)^ {0,3}(?:```|~~~)[`~]*(?:[ \t]*[\w+-]*[ \t]*$)?|```[ \t]*$)");
    QList<SourceText> blocks;
    const QString& text = source.text;
    for (auto open = fence.match(text); open.hasMatch() && blocks.size() < maxBlocks;) {
        const auto close = fence.match(text, open.capturedEnd());
        const int line = lineAt(text, open.capturedStart());
        const QString body =
            text.mid(open.capturedEnd(), close.hasMatch() ? close.capturedStart() - open.capturedEnd() : -1);
        blocks.append(
            {QString(line - 1, u'\n') + body,
             source.findings + QList{repairedTextFinding(tr("The job stands in a Markdown code block."), line)}});
        open = close.hasMatch() ? fence.match(text, close.capturedEnd()) : close;
    }
    return blocks;
}

SourceText withPlainCharacters(SourceText source)
{
    if (std::all_of(source.text.cbegin(), source.text.cend(), [](QChar c) { return c.unicode() < 0x80; }))
        return source;
    TypographyFixer fixer(source.text);
    const QString plain = fixer.run();
    if (fixer.firstChange >= 0)
        source.findings.append(
            repairedTextFinding(tr("It has curly quotes, long dashes or special spaces, as from a chat or a web page."),
                                lineAt(source.text, fixer.firstChange)));
    source.text = plain;
    return source;
}

Result<ParsedText> readStructured(const QString& text)
{
    const QStringView start = QStringView(text).trimmed();
    if (!start.startsWith(u'{') && !start.startsWith(u'[')) {
        Result<ParsedText> yaml = readYaml(text);
        constexpr qsizetype maxSizeWithTabs = 200'000;
        const bool mayBeTabs = !yaml && text.size() < maxSizeWithTabs && text.contains(QRegularExpression("(?m)^ *\t"));
        return mayBeTabs ? readWithTabs(text, yaml.error()) : yaml;
    }
    Result<ParsedText> json = readJson(text);
    if (json || json.error().isOverLimit)
        return json;
    // JSON with trailing commas or comments is still YAML, and gcloud takes it.
    const Result<ParsedText> yaml = readYaml(text);
    return yaml || yaml.error().isOverLimit ? yaml : json;
}

Result<ParsedText> readSource(const QByteArray& bytes)
{
    return decodeSource(bytes).and_then([](const SourceText& source) { return readStructured(source.text); });
}

bool hasComments(const QString& text, const QString& except)
{
    static const QRegularExpression comment(
        R"re((?m)"(?:[^"\\\n]|\\.)*+"(*SKIP)(*F)|(?<!\w)'[^'\n]*+'(*SKIP)(*F)|(?<!\S)#.*)re");
    for (const auto& match : comment.globalMatch(text)) {
        if (!except.contains(match.capturedView().trimmed()))
            return true;
    }
    return false;
}

} // namespace tw
