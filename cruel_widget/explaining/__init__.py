"""Why a move wins or loses, in the terms of the redeal."""
