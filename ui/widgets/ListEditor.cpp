#include "ui/widgets/ListEditor.h"

#include "models/base/Text.h"
#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/TextEdits.h"
#include "ui/widgets/Theme.h"

namespace tw {
namespace {

/// A row is several widgets, so a long list is shown a part at a time.
constexpr qsizetype rowsPerPart = 40;

} // namespace

ListEditor::ListEditor(const QString& objectName, QStringList placeholders, const QString& addText)
    : m_placeholders(std::move(placeholders)), m_lineLayout(makeColumn(nullptr, 0, space::xs)),
      m_more(makeLinkButton({}, objectName + "More")), m_add(makeLinkButton(addText, objectName + "Add")),
      m_shownLimit(rowsPerPart)
{
    setObjectName(objectName);
    QVBoxLayout* column = makeColumn(this, 0, space::xs);
    column->addLayout(m_lineLayout);
    column->addWidget(m_more);
    column->addWidget(m_add);
    m_add->setIcon(glyphIcon(Glyph::Plus));
    m_add->setHidden(addText.isEmpty());
    connect(m_add, &QPushButton::clicked, this, &ListEditor::startRow);
    connect(m_more, &QPushButton::clicked, this, [this] {
        m_shownLimit += 4 * rowsPerPart;
        updateLines();
    });
    updateLines();
}

void ListEditor::showRows(const Rows& rows)
{
    if (rows == m_rows)
        return;
    m_rows = rows;
    m_hasNewRow = false;
    updateLines();
}

void ListEditor::startRow()
{
    m_hasNewRow = true;
    m_shownLimit = std::max(m_shownLimit, m_rows.size() + rowsPerPart);
    updateLines();
    m_lines[m_rows.size()].cells.first()->setFocus();
}

QWidget* ListEditor::editorAt(int row) const
{
    return row >= 0 && row < std::min(m_rows.size(), m_shownLimit) ? static_cast<QWidget*>(m_lines[row].cells.last())
                                                                   : m_add;
}

void ListEditor::addLine()
{
    const qsizetype row = m_lines.size();
    Line line{new QWidget(this), {}};
    QHBoxLayout* layout = makeRow(line.widget, 0, space::xs);
    for (qsizetype column = 0; column < m_placeholders.size(); ++column) {
        auto* cell = new TextEdit(QString("%1_%2_%3").arg(objectName(), QString::number(row), QString::number(column)),
                                  m_placeholders[column]);
        cell->setAccessibleName(tr("%1, row %2").arg(m_placeholders[column], QString::number(row + 1)));
        layout->addWidget(cell, int(column) + 2);
        connect(cell, &QLineEdit::textEdited, this,
                [this, row, column](const QString& text) { typeInto(row, column, text); });
        connect(cell, &QLineEdit::returnPressed, this, [this, row] {
            if (row == m_rows.size() - 1 && !m_add->isHidden())
                startRow();
        });
        line.cells.append(cell);
    }
    QPushButton* remove = makeLinkButton({}, QString("%1_%2_remove").arg(objectName(), QString::number(row)));
    remove->setIcon(glyphIcon(Glyph::Cross));
    remove->setAccessibleName(tr("Remove row %1").arg(row + 1));
    remove->setToolTip(tr("Remove"));
    connect(remove, &QPushButton::clicked, this, [this, row] { removeRow(row); });
    layout->addWidget(remove);
    m_lineLayout->addWidget(line.widget);
    m_lines.append(line);
}

void ListEditor::typeInto(qsizetype row, qsizetype column, const QString& text)
{
    if (row == m_rows.size()) {
        m_rows.append(QStringList(m_placeholders.size()));
        m_hasNewRow = false;
    }
    m_rows[row][column] = text;
    emit edited(m_rows, m_lines[row].cells[column]->objectName());
}

void ListEditor::removeRow(qsizetype row)
{
    const bool wasInList = row < m_rows.size();
    if (wasInList)
        m_rows.removeAt(row);
    m_hasNewRow = false;
    updateLines();
    if (wasInList)
        emit edited(m_rows, {});
}

void ListEditor::updateLines()
{
    const qsizetype shown = std::min(m_rows.size(), m_shownLimit) + (m_hasNewRow ? 1 : 0);
    while (m_lines.size() < shown)
        addLine();
    for (qsizetype row = 0; row < m_lines.size(); ++row) {
        m_lines[row].widget->setHidden(row >= shown);
        for (qsizetype column = 0; column < m_placeholders.size(); ++column)
            m_lines[row].cells[column]->showText(m_rows.value(row).value(column));
    }
    m_more->setText(tr("Show more (%1 hidden)").arg(m_rows.size() - shown));
    m_more->setHidden(m_rows.size() <= m_shownLimit);
    if (m_add->isHidden())
        setVisible(shown > 0);
}

ListEditor::Rows ListEditor::rowsOf(const QStringList& words)
{
    Rows rows;
    for (const QString& word : words)
        rows.append({word});
    return rows;
}

QStringList ListEditor::wordsOf(const Rows& rows)
{
    QStringList words;
    for (const QStringList& row : rows)
        words.append(row.first());
    return words;
}

} // namespace tw
