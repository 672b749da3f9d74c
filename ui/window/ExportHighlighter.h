#pragma once

#include "models/export/Export.h"

#include <QSyntaxHighlighter>

namespace tw {

class ExportHighlighter : public QSyntaxHighlighter {
    Q_OBJECT

public:
    using QSyntaxHighlighter::QSyntaxHighlighter;
    /// Takes effect with the next text.
    void setKind(ExportKind kind) { m_kind = kind; }

protected:
    void highlightBlock(const QString& text) override;

private:
    ExportKind m_kind = ExportKind::Yaml;
};

} // namespace tw
