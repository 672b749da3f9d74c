#pragma once

#include "models/services/migration/Move.h"

#include <QDialog>

namespace tw {

class Document;

/// Before and after a move to another service: each change with its reason, and both costs. The move is already made.
class MoveDialog : public QDialog {
    Q_OBJECT

public:
    MoveDialog(Document& document, const Job& before, const QList<Change>& changes, QWidget* parent);
};

} // namespace tw
