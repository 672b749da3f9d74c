#include "ui/pages/Form.h"

#include "ui/widgets/FindingList.h"
#include "ui/widgets/ListEditor.h"
#include "ui/widgets/OptionBox.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/TextEdits.h"
#include "ui/widgets/Theme.h"

#include <QCheckBox>

namespace tw {
namespace {

QString changeTitle(const Field& field)
{
    return tr("Change the %1").arg(field.label());
}

auto settingText(Page& page, const Field& field, const QString& typedIn)
{
    return [&page, field, typedIn](const QString& text) {
        page.document().edit(
            changeTitle(field), [&](Job& job) { setText(job, field, text); }, typedIn);
    };
}

void setExtra(Job& job, const Field& field, const Tree& value)
{
    Tree& extras = field.role ? job.ensurePool(*field.role).extras : job.extras;
    if (value.isEmpty())
        extras.remove(field.path);
    extras.put(field.path, value);
}

} // namespace

QWidget* Form::addRow(const Caption& caption, QWidget* control, const QList<Field>& fields,
                      std::function<QWidget*(const Field&)> editor)
{
    auto* row = new QWidget;
    QVBoxLayout* column = makeColumn(row, 0, space::xs);
    QWidget* focused = control->focusProxy() ? control->focusProxy() : control;
    if (!caption.label.isEmpty()) {
        QLabel* label = makeLabel(caption.label, Voice::Strong);
        label->setBuddy(focused);
        focused->setAccessibleName(caption.label);
        column->addWidget(label);
    }
    column->addWidget(control);
    if (!caption.help.isEmpty()) {
        QLabel* help = makeLabel(caption.help, Voice::Small);
        help->setObjectName("help");
        column->insertWidget(1, help);
    }
    auto* findings = new FindingList(m_page.document());
    findings->layout()->setContentsMargins(0, space::xs, 0, 0);
    column->addWidget(findings);
    m_column->addWidget(row);

    const auto holds = [fields](Field field) {
        field.index = -1;
        return fields.contains(field);
    };
    m_page.addSpot({holds, findings, editor ? std::move(editor) : [focused](const Field&) { return focused; }});
    return row;
}

void Form::addWidget(QWidget* widget)
{
    m_column->addWidget(widget);
}

void Form::setHelp(QWidget* row, const QString& help)
{
    row->findChild<QLabel*>("help")->setText(help);
}

QWidget* Form::addText(const Field& field, const QString& name, const Caption& caption, QWidget* beside)
{
    auto* edit = new TextEdit(name, caption.example);
    QObject::connect(edit, &QLineEdit::textEdited, edit, settingText(m_page, field, name));
    m_page.onRefresh([&page = m_page, edit, field] { edit->showText(textOf(page.job(), field)); });
    if (!beside)
        return addRow(caption, edit, {field});
    auto* both = new QWidget;
    QHBoxLayout* row = makeRow(both, 0, space::s);
    row->addWidget(edit);
    row->addWidget(beside);
    both->setFocusProxy(edit);
    return addRow(caption, both, {field});
}

QWidget* Form::addOptions(const Field& field, const QString& name, const Caption& caption,
                          std::function<QList<Option>()> options)
{
    auto* box = new OptionBox(name);
    QObject::connect(box, &OptionBox::chosen, box, settingText(m_page, field, {}));
    m_page.onRefresh([&page = m_page, box, field, options = std::move(options)] {
        box->setOptions(options(), textOf(page.job(), field));
    });
    return addRow(caption, box, {field});
}

QWidget* Form::addDuration(const Field& field, const QString& name, const Caption& caption)
{
    auto* edit = new DurationEdit(name);
    QObject::connect(edit, &DurationEdit::edited, edit, settingText(m_page, field, name));
    m_page.onRefresh([&page = m_page, edit, field] { edit->showDuration(textOf(page.job(), field)); });
    return addRow(caption, edit, {field});
}

void bindWords(Page& page, ListEditor* editor, const QString& title, std::function<QStringList(const Job&)> get,
               std::function<void(Job&, const QStringList&)> set)
{
    QObject::connect(editor, &ListEditor::edited, editor,
                     [&page, title, set = std::move(set)](const ListEditor::Rows& rows, const QString& typedIn) {
                         page.document().edit(
                             title, [&](Job& job) { set(job, ListEditor::wordsOf(rows)); }, typedIn);
                     });
    page.onRefresh([&page, editor, get = std::move(get)] { editor->showRows(ListEditor::rowsOf(get(page.job()))); });
}

QWidget* Form::addWords(const QString& name, const Caption& caption, FieldId id, QStringList Code::*words,
                        const QString& addText)
{
    auto* editor = new ListEditor(name, {caption.example}, addText);
    bindWords(
        m_page, editor, changeTitle(id), [words](const Job& job) { return job.code.*words; },
        [words](Job& job, const QStringList& list) { job.code.*words = list; });
    return addRow(caption, editor, {id}, [editor](const Field& field) { return editor->editorAt(field.index); });
}

QWidget* Form::addPairs(const QString& name, const Caption& caption, FieldId id, QList<NamedValue>& (*pairs)(Job&),
                        const QString& addText)
{
    auto* editor = new ListEditor(name, {caption.example, tr("value")}, addText);
    QObject::connect(editor, &ListEditor::edited, editor,
                     [&page = m_page, id, pairs](const ListEditor::Rows& rows, const QString& typedIn) {
                         QList<NamedValue> list;
                         for (const QStringList& row : rows)
                             list.append({row.first(), row.last()});
                         page.document().edit(
                             changeTitle(id), [&](Job& job) { pairs(job) = list; }, typedIn);
                     });
    m_page.onRefresh([&page = m_page, editor, pairs] {
        Job job = page.job();
        ListEditor::Rows rows;
        for (const NamedValue& pair : std::as_const(pairs(job)))
            rows.append({pair.name, pair.value});
        editor->showRows(rows);
    });
    return addRow(caption, editor, {id}, [editor](const Field& field) { return editor->editorAt(field.index); });
}

QWidget* Form::addFurtherField(const FurtherField& further)
{
    const Field field = further.field;
    const Caption caption{further.label, further.help};
    const auto store = [&page = m_page, field](const Tree& value, const QString& typedIn) {
        page.document().edit(
            changeTitle(field), [&](Job& job) { setExtra(job, field, value); }, typedIn);
    };
    if (further.kind == FurtherField::Kind::Text)
        return addText(field, field.path, caption);
    if (further.kind == FurtherField::Kind::Duration)
        return addDuration(field, field.path, caption);
    if (further.kind == FurtherField::Kind::Number) {
        auto* edit = new CountEdit(field.path);
        QObject::connect(edit, &QLineEdit::textEdited, edit,
                         [store, field](const QString& text) { store(Count::fromText(text).toTree(), field.path); });
        m_page.onRefresh([&page = m_page, edit, field] { edit->showText(textOf(page.job(), field)); });
        return addRow(caption, edit, {field});
    }
    auto* box = new QCheckBox(withoutMnemonics(further.label));
    box->setObjectName(field.path);
    QObject::connect(box, &QCheckBox::clicked, box, [store](bool on) { store(on ? Tree::boolean(true) : Tree(), {}); });
    m_page.onRefresh(
        [&page = m_page, box, field] { box->setChecked(Tree::string(textOf(page.job(), field)).isTrue()); });
    return addRow({.help = further.help}, box, {field});
}

void Form::addFurtherFields(std::optional<Role> role)
{
    for (const Service* service : m_page.document().workbench().services()) {
        for (const FurtherField& further : service->offer().furtherFields) {
            if (further.field.role != role)
                continue;
            QWidget* row = addFurtherField(further);
            m_page.onRefresh(
                [&page = m_page, row, service] { row->setVisible(&page.document().service() == service); });
        }
    }
}

} // namespace tw
