#include "ui/widgets/Chevron.h"

#include "models/base/Text.h"
#include "ui/widgets/Glyphs.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>

namespace tw {

void addChevron(QComboBox* box)
{
    QAction* open = box->lineEdit()->addAction(glyphIcon(Glyph::ChevronDown), QLineEdit::TrailingPosition);
    open->setText(tr("Show the list"));
    QObject::connect(open, &QAction::triggered, box, &QComboBox::showPopup);
    class WheelGuard : public QObject {
    public:
        using QObject::QObject;
        bool eventFilter(QObject* /*watched*/, QEvent* event) override
        {
            return event->type() == QEvent::Wheel && (event->ignore(), true);
        }
    };
    box->installEventFilter(new WheelGuard(box));
    box->setFocusPolicy(Qt::StrongFocus);
}

} // namespace tw
