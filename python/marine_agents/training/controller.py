"""ML-Agents' own training loop, for Unity and for stock trainers, with our checkpoints and progress."""

from pathlib import Path

from mlagents.plugins import all_trainer_types
from mlagents.trainers.env_manager import EnvManager
from mlagents.trainers.environment_parameter_manager import EnvironmentParameterManager
from mlagents.trainers.settings import RunOptions
from mlagents.trainers.trainer import TrainerFactory
from mlagents.trainers.trainer_controller import TrainerController

from marine_agents.trainers.saving_trainer import SavingTrainer
from marine_agents.training.progress import Progress


class Trainers(TrainerFactory):
    def __init__(self, options: RunOptions) -> None:
        run, seed = options.checkpoint_settings, options.env_settings.seed
        lessons = EnvironmentParameterManager(options.environment_parameters, seed, restore=run.resume)
        super().__init__(options.behaviors, run.write_path, True, run.resume, seed, lessons)

    def generate(self, behavior_name: str) -> SavingTrainer:
        settings = self.trainer_config[behavior_name]
        kind = all_trainer_types[settings.trainer_type]
        if not issubclass(kind, SavingTrainer):
            kind = type(kind.__name__, (kind, SavingTrainer), {})
        returns_kept = self.param_manager.get_minimum_reward_buffer_size(behavior_name)
        folder = str(Path(self.output_path, behavior_name))
        return kind(behavior_name, returns_kept, settings, self.train_model, self.load_model, self.seed, folder)


class Controller(TrainerController):
    def __init__(self, trainers: Trainers, progress: Progress) -> None:
        run_id = Path(trainers.output_path).name
        super().__init__(trainers, trainers.output_path, run_id, trainers.param_manager, True, trainers.seed)
        self._progress = progress

    @property
    def step(self) -> int:
        return min((trainer.get_step for trainer in self.trainers.values()), default=0)

    def advance(self, env_manager: EnvManager) -> int:
        self._progress.advance_to(self.step)
        return super().advance(env_manager)

    def _create_trainer_and_manager(self, env_manager: EnvManager, name_behavior_id: str) -> None:
        super()._create_trainer_and_manager(env_manager, name_behavior_id)
        if len(env_manager.agent_managers) == 1:
            self._progress.start(self.step)

    def _not_done_training(self) -> bool:
        return not self._progress.enough and super()._not_done_training()
