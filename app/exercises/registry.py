"""Every generated skill, in the order in which the built-in course teaches them."""

from app.exercises import clustering, codebook, finetuning, huffman, penalties, sparsity, storage

EXERCISES = {
    exercise.skill: exercise
    for exercise in (
        finetuning.FINE_TUNING_RATE,
        sparsity.SPARSITY_TO_RATIO,
        sparsity.RATIO_TO_SPARSITY,
        sparsity.PARAMETERS_KEPT,
        sparsity.SURVIVORS_CUT,
        penalties.L1_STEPS,
        penalties.L2_DECAY,
        codebook.INDEX_BITS,
        codebook.CODEBOOK_SIZE,
        clustering.ASSIGN_WEIGHT,
        clustering.CENTROID_MEAN,
        storage.KMEANS_STORAGE,
        storage.KMEANS_RATIO,
        storage.LIMIT_RATIO,
        storage.SMALLEST_TENSOR,
        finetuning.CENTROID_UPDATE,
        huffman.MEAN_LENGTH,
    )
}
