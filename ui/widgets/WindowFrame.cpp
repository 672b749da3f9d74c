#include "ui/widgets/WindowFrame.h"

#include "ui/widgets/Theme.h"

#include <QScreen>
#include <QWidget>

namespace tw {

void setUpWindow(QWidget* window, const QString& objectName, const QString& title, int characters, int lines)
{
    window->setObjectName(objectName);
    window->setWindowTitle(title);
    window->setAttribute(Qt::WA_DeleteOnClose);
    const QSize room = window->screen()->availableSize() - QSize(space::xl, 2 * space::xl);
    window->resize(QSize(textWidth(characters), window->fontMetrics().height() * lines).boundedTo(room));
}

} // namespace tw
