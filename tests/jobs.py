from asgiref.sync import async_to_sync


@async_to_sync
async def run_due_jobs(*kinds):
    """Run the jobs of these kinds, as a server would, until none is due."""
    for _ in range(100):
        if not any([await kind.run_next_job() for kind in kinds]):
            return
    raise AssertionError("The jobs never came to an end.")
