#pragma once

#include <QWidget>

namespace tw {

/// Names the window, sizes it in characters and lines within the screen, and has it deleted when it closes.
void setUpWindow(QWidget* window, const QString& objectName, const QString& title, int characters, int lines);

} // namespace tw
