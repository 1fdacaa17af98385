"""Trains the network that tells symbols apart, and writes `src/symbols/weights.bin`."""

from pathlib import Path
from typing import cast

import jax
import jax.numpy as jnp
import numpy as np
import optax

import samples

SEED, COUNT, EPOCHS, BATCH = 1, 300_000, 5, 128
# Each convolution's side, stride and channels, as in `src/symbols/network.rs`.
LAYERS = ((5, 2, 24), (3, 1, 32), (3, 2, 48), (3, 1, 64), (1, 1, samples.CLASSES))
UNIT = 4096  # the stored integer that stands for 1
WEIGHTS = Path(__file__).parent.parent / "src/symbols/weights.bin"

Network = list[tuple[jax.Array, jax.Array]]


def untrained(chance: np.random.Generator) -> Network:
    network, inputs = [], 1
    for side, _, outputs in LAYERS:
        kernel = chance.normal(0, (2 / (side * side * inputs)) ** 0.5, (side, side, inputs, outputs))
        network.append((jnp.asarray(kernel, jnp.float32), jnp.zeros(outputs)))
        inputs = outputs
    return network


def logits(network: Network, values: jax.Array) -> jax.Array:
    for depth, ((kernel, bias), (_, stride, _)) in enumerate(zip(network, LAYERS, strict=True)):
        values = jax.nn.relu(values) if depth else values
        axes = ("NHWC", "HWIO", "NHWC")
        values = jax.lax.conv_general_dilated(values, kernel, (stride, stride), "VALID", dimension_numbers=axes) + bias
    return values[:, 0, 0]


def loss(network: Network, pictures: jax.Array, classes: jax.Array) -> jax.Array:
    return optax.softmax_cross_entropy_with_integer_labels(logits(network, pictures), classes).mean()


def main() -> None:
    pictures, classes = samples.generate(samples.TAUGHT, COUNT, SEED)
    unseen, answers = samples.generate(samples.HELD_OUT, 10_000, SEED + 1)
    chance, batches = np.random.default_rng(SEED), COUNT // BATCH
    optimizer = optax.adamw(optax.cosine_onecycle_schedule(EPOCHS * batches, 4e-3, 0.1), weight_decay=0.05)
    network = untrained(chance)
    state = optimizer.init(network)

    @jax.jit
    def step(network: Network, state: optax.OptState, *batch: jax.Array) -> tuple[Network, optax.OptState]:
        updates, state = optimizer.update(jax.grad(loss)(network, *batch), state, network)
        return cast(Network, optax.apply_updates(network, updates)), state

    for epoch in range(EPOCHS):
        for batch in chance.permutation(COUNT)[: batches * BATCH].reshape(batches, BATCH):
            network, state = step(network, state, pictures[batch], classes[batch])
        right = np.asarray(logits(network, jnp.asarray(unseen)).argmax(1)) == answers
        print(f"epoch {epoch + 1}: {right[answers < 10].mean():.2%} of digits in other fonts", flush=True)

    values = np.concatenate([np.ravel(part) for layer in network for part in layer])
    np.round(values * UNIT).astype("<i2").tofile(WEIGHTS)


if __name__ == "__main__":
    main()
