#pragma once

#include <QWidget>

class QPushButton;
class QVBoxLayout;

namespace tw {

class TextEdit;

/// Rows of one or two texts, each with a button that removes it.
class ListEditor : public QWidget {
    Q_OBJECT

public:
    using Rows = QList<QStringList>;

    /// One placeholder for each column. With no `addText` there is no button for adding.
    ListEditor(const QString& objectName, QStringList placeholders, const QString& addText);

    /// Between rows of one text and a plain list.
    static Rows rowsOf(const QStringList& words);
    static QStringList wordsOf(const Rows& rows);

    void showRows(const Rows& rows);
    /// Shows an empty row, which joins the list once something is typed into it.
    void startRow();
    /// The last text of a row, if it is shown; otherwise the way to add one.
    QWidget* editorAt(int row) const;

signals:
    /// `typedIn` names the cell for typing, and is empty for other changes.
    void edited(const tw::ListEditor::Rows& rows, const QString& typedIn);

private:
    struct Line {
        QWidget* widget;
        QList<TextEdit*> cells;
    };

    void addLine();
    void typeInto(qsizetype row, qsizetype column, const QString& text);
    void removeRow(qsizetype row);
    void updateLines();

    QStringList m_placeholders;
    Rows m_rows;
    QList<Line> m_lines;
    QVBoxLayout* m_lineLayout;
    QPushButton* m_more;
    QPushButton* m_add;
    qsizetype m_shownLimit;
    bool m_hasNewRow = false;
};

} // namespace tw
