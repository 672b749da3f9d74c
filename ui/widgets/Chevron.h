#pragma once

#include <QStringList>

class QComboBox;

namespace tw {

/// Gives a combo box that takes typing the arrow that opens its list, and keeps the wheel from changing it.
void addChevron(QComboBox* box);

} // namespace tw
