#include "models/formats/Typography.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr QStringView invisibleCharacters = u"\u200B\u2060\uFEFF\u00AD";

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
        } else if (invisibleCharacters.contains(c)) {
            put(u"");
        } else if ((c == u'–' || c == u'—') && m_isCommand && before.isSpace()) {
            put(u"--");
        } else if (const QChar straight = straightQuoteFor(c); !straight.isNull() && startsValue) {
            m_within = straight;
            m_wasCurly = true;
            put(straight);
        } else {
            if (((c == u'"' || c == u'\'') && (!before.isLetterOrNumber() || afterPrefix))
                || (c == u'#' && before.isSpace())) {
                m_within = c;
                m_wasCurly = false;
            }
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

} // namespace

bool hasTypography(const QString& text)
{
    return std::any_of(text.begin(), text.end(), [](QChar c) {
        return !straightQuoteFor(c).isNull() || QStringView(u"–—").contains(c) || invisibleCharacters.contains(c)
               || (c != u' ' && c.category() == QChar::Separator_Space);
    });
}

bool hasTypographyInKeys(const Tree& tree)
{
    return std::any_of(tree.keys().begin(), tree.keys().end(), hasTypography)
           || std::any_of(tree.items().begin(), tree.items().end(), hasTypographyInKeys);
}

PlainText withoutTypography(const QString& text)
{
    if (!hasTypography(text))
        return {text};
    TypographyFixer fixer(text);
    const QString plain = fixer.run();
    return {plain, fixer.firstChange};
}

} // namespace tw
