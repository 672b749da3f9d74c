#include "ui/widgets/Fold.h"

#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

namespace tw {

Fold::Fold(const QString& objectName, const QString& caption)
    : m_toggle(makeLinkButton(caption, "foldToggle")), m_body(new QWidget), m_contents(makeColumn(m_body, 0, space::m))
{
    setObjectName(objectName);
    QVBoxLayout* column = makeColumn(this, 0, space::s);
    column->addWidget(m_toggle);
    column->addWidget(m_body);
    m_toggle->setCheckable(true);
    connect(m_toggle, &QPushButton::toggled, this, &Fold::setOpen);
    setOpen(false);
}

void Fold::setCaption(const QString& caption)
{
    m_toggle->setText(withoutMnemonics(caption));
}

void Fold::setOpen(bool open)
{
    m_toggle->setChecked(open);
    m_toggle->setIcon(glyphIcon(open ? Glyph::ChevronDown : Glyph::ChevronRight));
    m_body->setVisible(open);
}

} // namespace tw
