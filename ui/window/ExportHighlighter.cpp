#include "ui/window/ExportHighlighter.h"

#include "ui/widgets/Theme.h"

#include <QRegularExpression>

namespace tw {

void ExportHighlighter::highlightBlock(const QString& text)
{
    // The command carries YAML in its here-document, so it shares YAML's pattern.
    static const QString quoted = R"("(?:[^"\\]|\\.)*+")";
    static const QString blank = R"(|(?<blank>FILL_IN_\w+))";
    static const QRegularExpression yamlAndShell(
        R"((?<comment>^#.*)|^[ -]*?(?<key>\w+(?=:( |$))|--[\w-]+(?==)|gcloud\b)|(?<text>)" + quoted + "|'[^']*')"
        + blank);
    static const QRegularExpression python("(?<key>" + quoted + R"((?=:)|^ *(?:from|if|raise|import)\b))"
                                           + R"(|(?<blank>"[^"]*FILL_IN_[^"]*")|(?<text>)" + quoted
                                           + ")|(?<comment>#.*)");

    const std::pair<QString, QColor> colours[]{
        {"comment", theme().muted}, {"key", theme().accent}, {"text", theme().success}, {"blank", theme().warning}};
    for (const auto& match :
         (m_kind == ExportKind::Python || m_kind == ExportKind::Sdk ? python : yamlAndShell).globalMatch(text)) {
        for (const auto& [name, colour] : colours) {
            if (match.capturedLength(name) > 0)
                setFormat(int(match.capturedStart(name)), int(match.capturedLength(name)), colour);
        }
    }
}

} // namespace tw
