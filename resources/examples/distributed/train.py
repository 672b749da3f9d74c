"""Fits a small TensorFlow network to made-up data, on all of the job's machines at once."""

import argparse

import tensorflow as tf

BATCH_PER_REPLICA = 64


def make_batches(_: tf.distribute.InputContext) -> tf.data.Dataset:
    inputs = tf.random.normal((4096, 8))
    targets = tf.reduce_sum(tf.sin(inputs), axis=1, keepdims=True)
    return tf.data.Dataset.from_tensor_slices((inputs, targets)).repeat().batch(BATCH_PER_REPLICA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=500)
    parser.add_argument("--lr", type=float, default=0.01, help="the learning rate")
    options = parser.parse_args()

    # It finds the other machines by TF_CONFIG. Without that, it uses this machine alone.
    strategy = tf.distribute.MultiWorkerMirroredStrategy()
    with strategy.scope():
        # Each machine works out its own update, and their mean is applied.
        hidden = tf.Variable(tf.random.normal((8, 64), stddev=0.3), aggregation=tf.VariableAggregation.MEAN)
        output = tf.Variable(tf.zeros((64, 1)), aggregation=tf.VariableAggregation.MEAN)
    batches = iter(strategy.distribute_datasets_from_function(make_batches))

    def learn(inputs: tf.Tensor, targets: tf.Tensor) -> tf.Tensor:
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.square(tf.tanh(inputs @ hidden) @ output - targets))
        gradients = tape.gradient(loss, [hidden, output])
        for weights, gradient in zip([hidden, output], gradients):
            weights.assign_sub(options.lr * gradient)
        return loss

    learn_everywhere = tf.function(lambda: strategy.reduce("MEAN", strategy.run(learn, next(batches)), axis=None))
    for step in range(1, options.steps + 1):
        loss = learn_everywhere()
        if step % 50 == 0:
            print(f"step={step} loss={float(loss):.4f}")

    # Files saved in the working folder are copied to the job's output folder. Each machine has its own there.
    tf.train.Checkpoint(hidden=hidden, output=output).write("model/weights")


if __name__ == "__main__":
    main()
