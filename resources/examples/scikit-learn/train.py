"""Trains a random forest on the handwritten digits that come with scikit-learn."""

import argparse
import pickle

from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trees", type=int, default=200)
    options = parser.parse_args()

    images, digits = load_digits(return_X_y=True)
    train_images, test_images, train_digits, test_digits = train_test_split(images, digits, random_state=0)
    model = RandomForestClassifier(options.trees, n_jobs=-1, random_state=0)
    model.fit(train_images, train_digits)
    print(f"accuracy={model.score(test_images, test_digits):.3f}")

    # Files saved in the working folder are copied to the job's output folder.
    with open("model.pkl", "wb") as file:
        pickle.dump(model, file)


if __name__ == "__main__":
    main()
