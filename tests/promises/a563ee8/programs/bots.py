# bots.py
def hoarder(view, legal):
    """Keeps its eights until it has nothing else."""
    plain = [move for move in legal if move.startswith("play") and not move.startswith("play 8")]
    return (plain or legal)[0]
