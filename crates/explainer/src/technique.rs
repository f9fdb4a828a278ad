//! The names of the techniques.

use model::named_enum;

named_enum! {
    /// In the order in which they are tried.
    pub enum Technique as "technique" {
        LastCell = "last-cell",
        HiddenSingle = "hidden-single",
        DirectPointing = "direct-pointing",
        DirectClaiming = "direct-claiming",
        DirectHiddenPair = "direct-hidden-pair",
        NakedSingle = "naked-single",
        DirectHiddenTriple = "direct-hidden-triple",
        Pointing = "pointing",
        Claiming = "claiming",
        NakedPair = "naked-pair",
        XWing = "x-wing",
        HiddenPair = "hidden-pair",
        NakedTriple = "naked-triple",
        Swordfish = "swordfish",
        HiddenTriple = "hidden-triple",
        XyWing = "xy-wing",
        XyzWing = "xyz-wing",
        UniqueRectangle = "unique-rectangle",
        UniqueLoop = "unique-loop",
        NakedQuad = "naked-quad",
        Jellyfish = "jellyfish",
        HiddenQuad = "hidden-quad",
        Bug = "bug",
        AlignedPair = "aligned-pair-exclusion",
        XCycle = "x-cycle",
        YCycle = "y-cycle",
        XChain = "x-chain",
        Cycle = "cycle",
        ForcingChain = "forcing-chain",
        AlignedTriple = "aligned-triple-exclusion",
        Nishio = "nishio",
        MultipleChains = "multiple-chains",
        DynamicChains = "dynamic-chains",
        DynamicChainsPlus = "dynamic-chains-plus",
        NestedChains = "nested-chains",
    }
}
