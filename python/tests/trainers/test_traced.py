import torch
from mlagents.trainers.torch_entities.encoders import Normalizer

from marine_agents.trainers.traced import Traced


def test_a_trace_follows_new_weights_buffers_and_batch_sizes():
    network = torch.nn.Sequential(Normalizer(3), torch.nn.Linear(3, 1))

    def mean_output(rows, table):
        return network(table[rows]).sum() / len(rows)

    traced = Traced(mean_output, network)
    for count, size in [(4, 10), (4, 20), (7, 20)]:
        arguments = torch.randperm(size)[:count], 5 + torch.randn(size, 3)
        results = [function(*arguments) for function in (traced, mean_output)]
        torch.testing.assert_close(*results)
        torch.testing.assert_close(*(torch.autograd.grad(result, network[1].weight) for result in results))
        network[0].update(arguments[1])
        network[1].reset_parameters()
