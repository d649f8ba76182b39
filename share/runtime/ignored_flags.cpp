#include "share/runtime/ignored_flags.hpp"

#include "share/utilities/words.hpp"

namespace landfall {
namespace {

// All that a release build of HotSpot 17, 21 or 25 accepts, but for those that ask for something other than running the
// program, such as DumpSharedSpaces. Each list is one string, which unlike an array of names costs no relocations at
// start-up.

constexpr std::string_view kBooleans =
    "AbortVMOnAOTCodeFailure AbortVMOnCompilationFailure AbortVMOnSafepointTimeout AbortVMOnVMOperationTimeout "
    "AdjustStackSizeForTLS AggressiveHeap AggressiveUnboxing AlignVector AllowArchivingWithJavaAgent "
    "AllowParallelDefineClass AllowRedefinitionToAddDeleteMethods AllowUserSignalHandlers AllowVectorizeOnDemand "
    "AlwaysActAsServerClassMachine AlwaysAtomicAccesses AlwaysCompileLoopMethods AlwaysLockClassLoader AlwaysPreTouch "
    "AlwaysPreTouchStacks AlwaysRecordEvolDependencies AlwaysRestoreFPU AlwaysSafeConstructors AlwaysTenure "
    "AOTAdapterCaching AOTCacheParallelRelocation AOTClassLinking AOTCompileEagerly AOTInvokeDynamicLinking "
    "AOTPrintTrainingInfo AOTRecordTraining AOTReplayTraining AOTStubCaching AOTVerifyTrainingData "
    "AutoCreateSharedArchive BlockLayoutByFrequency BlockLayoutRotateLoops BootstrapJVMCI "
    "C1OptimizeVirtualCallProfiling C1ProfileBranches C1ProfileCalls C1ProfileCheckcasts C1ProfileInlinedCalls "
    "C1ProfileVirtualCalls C1UpdateMethodData CaptureBailoutInformation CheckIntrinsics CheckJNICalls "
    "CICompilerCountPerCPU CIPrintCompileQueue CIPrintCompilerName CITime ClassUnloading "
    "ClassUnloadingWithConcurrentMark ClipInlining CompilerDirectivesIgnoreCompileCommands CompilerDirectivesPrint "
    "CreateCoredumpOnCrash CreateMinidumpOnCrash CriticalJNINatives DebugInlinedCalls DebugNonSafepoints "
    "DeferInitialCardMark DelayCompilerStubsGeneration DeoptimizeNMethodBarriersALot DeoptimizeOnAllocationException "
    "DisableAttachMechanism DisablePrimordialThreadGuardPages DisplayVMOutput DisplayVMOutputToStderr "
    "DisplayVMOutputToStdout DoEscapeAnalysis DoJVMTIVirtualThreadTransitions DontCompileHugeMethods DontYieldALot "
    "DoReserveCopyInSuperWord DTraceAllocProbes DTraceMethodProbes DTraceMonitorProbes DumpPrivateMappingsInCore "
    "DumpReplayDataOnError DumpSharedMappingsInCore DuplicateBackedge DynamicallyResizeSystemDictionaries EagerJVMCI "
    "EagerXrunInit EliminateAllocations EliminateAutoBox EliminateLocks EliminateNestedLocks EnableDynamicAgentLoading "
    "EnableJVMCI EnableJVMCIProduct EnableThreadSMRStatistics EnableVectorAggressiveReboxing EnableVectorReboxing "
    "EnableVectorSupport EnableX86ECoreOpts EpsilonElasticTLAB EpsilonElasticTLABDecay ErrorFileToStderr "
    "ErrorFileToStdout ErrorLogSecondaryErrorDetails EstimateArgEscape ExecutingUnitTests "
    "ExpandSubTypeCheckAtParseTime ExplicitGCInvokesConcurrent ExtendedDTraceProbes ExtensiveErrorReports "
    "FilterSpuriousWakeups FlightRecorder FoldStableValues ForceTimeHighResolution ForceUnreachable "
    "G1EagerReclaimHumongousObjects G1EagerReclaimHumongousObjectsWithStaleRefs G1PeriodicGCInvokesConcurrent "
    "G1UseAdaptiveConcRefinement G1UseAdaptiveIHOP G1UseConcRefinement G1UsePreventiveGC G1UseReferencePrecleaning "
    "G1VerifyHeapRegionCodeRoots G1VerifyRSetsDuringFullGC GCParallelVerificationEnabled HandshakeALot "
    "HeapDumpAfterFullGC HeapDumpBeforeFullGC HeapDumpOnOutOfMemoryError IdealizeClearArrayNode IgnoreEmptyClassPaths "
    "ImplicitNullChecks IncrementalInline IncrementalInlineForceCleanup IncrementalInlineMH IncrementalInlineVirtual "
    "InjectGCWorkerCreationFailure InlineArrayCopy InlineClassNatives InlineMathNatives InlineNatives "
    "InlineNIOCheckIndex InlineObjectCopy InlineObjectHash InlineReflectionGetCallerClass InlineSecondarySupersTest "
    "InlineSynchronizedMethods InlineThreadNatives InlineUnsafeOps IntelJccErratumMitigation JavaMonitorsInStackTrace "
    "JVMCICountersExcludeCompiler JVMCIPrintProperties LibJVMCICompilerThreadHidden LoadExecStackDllInVMThread "
    "LogCompilation LogEvents LogTouchedMethods LogVMOutput LoopMultiversioning LoopUnswitching MaxFDLimit MergeStores "
    "MetaspaceGuardAllocations MetaspaceHandleDeallocations MethodFlushing NeverActAsServerClassMachine NeverTenure "
    "NUMAStats OmitStackTraceInFastThrow OptimizeExpensiveOps OptimizeFill OptimizePtrCompare OptimizeStringConcat "
    "OptimizeUnstableIf OptoBundling OptoRegScheduling OptoScheduling ParallelRefProcBalancingEnabled "
    "ParallelRefProcEnabled PartialPeelAtUnsignedTests PartialPeelLoop PerfAllowAtExitRegistration "
    "PerfBypassFileSystemCheck PerfDataSaveToFile PerfDisableSharedMem PostLoopMultiversioning "
    "PreferContainerQuotaForCPUCount PreferInterpreterNativeStubs PreserveAllAnnotations PreserveFramePointer "
    "PrintAdapterHandlers PrintBiasedLockingStatistics PrintBootstrap PrintClassHistogram PrintCodeCache "
    "PrintCodeCacheOnCompilation PrintCodeHeapAnalytics PrintCommandLineFlags PrintCompilation2 "
    "PrintCompilerMemoryStatisticsAtExit PrintConcurrentLocks PrintExtendedThreadInfo PrintHeapAtSIGBREAK "
    "PrintInlining PrintInterpreter PrintIntrinsics PrintMemoryMapAtExit PrintMetaspaceStatisticsAtExit "
    "PrintMethodData PrintMethodFlushingStatistics PrintMethodHandleStubs PrintNativeNMethods PrintNMethods "
    "PrintNMTStatistics PrintOptoAssembly PrintPreciseBiasedLockingStatistics PrintPreciseRTMLockingStatistics "
    "PrintSharedDictionary PrintSignatureHandlers PrintStringTableStatistics PrintStubCode PrintTieredEvents "
    "PrintTouchedMethodsAtExit PrintVMInfoAtExit PrintVMOptions ProfileDynamicTypes ProfileExceptionHandlers "
    "ProfileInterpreter PSChunkLargeArrays RangeCheckElimination ReassociateInvariants RecordDynamicDumpInfo "
    "ReduceAllocationMerges ReduceBulkZeroing ReduceFieldZeroing ReduceInitialCardMarks ReduceNumberOfCompilerThreads "
    "RegisterFinalizersAtInit RelaxAccessControlCheck ResizePLAB ResizeTLAB RestoreMXCSROnJNICalls "
    "RestrictReservedStack RewriteBytecodes RewriteFrequentPairs SafepointALot SafepointTimeout ScavengeBeforeFullGC "
    "SegmentedCodeCache SerializeVMOutput ShenandoahAllocFailureALot ShenandoahAllowOldMarkingPreemption "
    "ShenandoahAlwaysClearSoftRefs ShenandoahCardBarrier ShenandoahCASBarrier ShenandoahCloneBarrier "
    "ShenandoahDegeneratedGC ShenandoahElasticTLAB ShenandoahEvacReserveOverflow "
    "ShenandoahGenerationalAdaptiveTenuring ShenandoahGenerationalCensusAtEvac "
    "ShenandoahGenerationalCensusIgnoreOlderCohorts ShenandoahHumongousMoves ShenandoahImplicitGCInvokesConcurrent "
    "ShenandoahIUBarrier ShenandoahLoadRefBarrier ShenandoahLoopOptsAfterExpansion ShenandoahNMethodBarrier "
    "ShenandoahOOMDuringEvacALot ShenandoahPacing ShenandoahRegionSampling ShenandoahSATBBarrier ShenandoahSelfFixing "
    "ShenandoahStackWatermarkBarrier ShenandoahSuspendibleWorkers ShenandoahUncommit ShenandoahVerify "
    "ShowMessageBoxOnError ShowRegistersOnAssert ShrinkHeapInSteps SkipTier2IfPossible SpecialArraysEquals "
    "SpecialEncodeISOArray SpecialStringCompareTo SpecialStringEquals SpecialStringIndexOf SplitIfBlocks "
    "StackTraceInThrowable StartAttachListener StressCCP StressCodeAging StressGCM StressIGVN "
    "StressIncrementalInlining StressLCM StressLdcRewrite StressMacroExpansion StressSecondarySupers "
    "StressUnstableIfTraps StringDeduplicationResizeALot SuperWordLoopUnrollAnalysis SuperWordReductions "
    "SuppressFatalErrorMessage THPStackMitigation ThreadPriorityVerbose TieredCompilation TimeLinearScan TLABStats "
    "TraceCompilerThreads TraceDeoptimization TraceSpilling TraceTypeProfile TrapBasedNullChecks TrapBasedRangeChecks "
    "TrustFinalNonStaticFields UnlockDiagnosticVMOptions UnlockExperimentalVMOptions "
    "UseAdaptiveGenerationSizePolicyAtMajorCollection UseAdaptiveGenerationSizePolicyAtMinorCollection "
    "UseAdaptiveNUMAChunkSizing UseAdaptiveSizeDecayMajorGCCost UseAdaptiveSizePolicy "
    "UseAdaptiveSizePolicyFootprintGoal UseAdaptiveSizePolicyWithSystemGC UseAddressNop UseAdler32Intrinsics UseAES "
    "UseAESCTRIntrinsics UseAESIntrinsics UseAPX UseBASE64Intrinsics UseBiasedLocking UseBimorphicInlining "
    "UseBMI1Instructions UseBMI2Instructions UseChaCha20Intrinsics UseCharacterCompareIntrinsics UseCLMUL "
    "UseCMoveUnconditionally UseCodeAging UseCodeCacheFlushing UseCompiler UseCondCardMark UseContainerCpuShares "
    "UseCopySignIntrinsic UseCountedLoopSafepoints UseCounterDecay UseCountLeadingZerosInstruction "
    "UseCountTrailingZerosInstruction UseCpuAllocPath UseCRC32CIntrinsics UseCRC32Intrinsics "
    "UseCriticalCompilerThreadPriority UseCriticalJavaThreadPriority UseDilithiumIntrinsics UseDivMod "
    "UseDynamicNumberOfCompilerThreads UseDynamicNumberOfGCThreads UseEmptySlotsInSupers UseEpsilonGC "
    "UseFastJNIAccessors UseFastStosb UseFastUnorderedTimeStamps UseFMA UseFPUForSpilling UseG1GC UseGHASHIntrinsics "
    "UseGraalJIT UseHeavyMonitors UseHugeTLBFS UseIncDec UseInlineCaches UseInlineDepthForSpeculativeTypes "
    "UseInterpreter UseIntPolyIntrinsics UseJumpTables UseJVMCICompiler UseJVMCINativeLibrary UseKNLSetting "
    "UseKyberIntrinsics UseLargePages UseLargePagesIndividualAllocation UseLargePagesInMetaspace UseLibmIntrinsic "
    "UseLinuxPosixThreadCPUClocks UseLoopCounter UseLoopInvariantCodeMotion UseLoopPredicate UseMadvPopulateWrite "
    "UseMathExactIntrinsics UseMaximumCompactionOnSystemGC UseMD5Intrinsics UseMontgomeryMultiplyIntrinsic "
    "UseMontgomerySquareIntrinsic UseMulAddIntrinsic UseMultiplyToLenIntrinsic UseNewCode UseNewCode2 UseNewCode3 "
    "UseNewLongLShift UseNotificationThread UseNUMA UseNUMAInterleaving UseObjectMonitorTable UseOnlyInlinedBimorphic "
    "UseOnStackReplacement UseOprofile UseOptoBiasInlining UseParallelGC UsePerfData UsePoly1305Intrinsics "
    "UsePopCountInstruction UseProfiledLoopPredicate UsePSAdaptiveSurvivorSizePolicy UseRTMDeopt UseRTMForStackLocks "
    "UseRTMLocking UseRTMXendForLockBusy UseSecondarySupersCache UseSecondarySupersTable UseSerialGC UseSHA "
    "UseSHA1Intrinsics UseSHA256Intrinsics UseSHA3Intrinsics UseSHA512Intrinsics UseSharedSpaces UseShenandoahGC "
    "UseSHM UseSignalChaining UseSignumIntrinsic UseSquareToLenIntrinsic UseSSE42Intrinsics UseStoreImmI16 "
    "UseStoreStoreForCtor UseStringDeduplication UseSubwordForMaxVector UseSuperWord UseSwitchProfiling "
    "UseSystemMemoryBarrier UseThreadPriorities UseThreadsLockThrottleLock UseTransparentHugePages UseTypeProfile "
    "UseTypeSpeculation UseUnalignedAccesses UseUnalignedLoadStores UseVectorCmov UseVectorizedHashCodeIntrinsic "
    "UseVectorizedMismatchIntrinsic UseVectorMacroLogic UseVectorStubs UseVtableBasedCHA UseXMMForArrayCopy "
    "UseXMMForObjInit UseXmmI2D UseXmmI2F UseXmmLoadAndClearUpper UseXmmRegToRegMoveAll UseZGC VerifyAdapterCalls "
    "VerifyAfterGC VerifyBeforeExit VerifyBeforeGC VerifyBeforeIteration VerifyDependencies VerifyDuringGC "
    "VerifyDuringStartup VerifyMethodHandles VerifyObjectStartArray VerifyReceiverTypes VerifyRememberedSets "
    "VerifySecondarySupers VerifySharedSpaces VerifyStringTableAtExit WhiteBoxAPI ZBufferStoreBarriers "
    "ZCollectionIntervalOnly ZeroTLAB ZGenerational ZProactive ZStressFastMediumPageAllocation ZStressRelocateInPlace "
    "ZUncommit ZUseMediumPageSizeRange ZVerifyForwarding ZVerifyMarking ZVerifyObjects ZVerifyRemembered ZVerifyRoots "
    "ZVerifyViews";

constexpr std::string_view kIntegers =
    "AbortVMOnSafepointTimeoutDelay AbortVMOnVMOperationTimeoutDelay AdaptiveSizeDecrementScaleFactor "
    "AdaptiveSizeMajorGCDecayTimeScale AdaptiveSizePolicyCollectionCostMargin AdaptiveSizePolicyInitializingSteps "
    "AdaptiveSizePolicyOutputInterval AdaptiveSizePolicyWeight AdaptiveSizeThroughPutPolicy AdaptiveTimeWeight "
    "AliasLevel AllocateInstancePrefetchLines AllocatePrefetchDistance AllocatePrefetchInstr AllocatePrefetchLines "
    "AllocatePrefetchStepSize AllocatePrefetchStyle AOTCodeMaxSize ArchiveRelocationMode ArrayAllocatorMallocLimit "
    "ArrayCopyLoadStoreMaxElem ArrayOperationPartialInlineSize AsyncDeflationInterval AsyncLogBufferSize "
    "AutoVectorizationOverrideProfitability AvgMonitorsPerThreadEstimate AVX3Threshold BaseFootPrintEstimate "
    "BCEATraceLevel BiasedLockingBulkRebiasThreshold BiasedLockingBulkRevokeThreshold BiasedLockingDecayTime "
    "BiasedLockingStartupDelay BlockLayoutMinDiamondPercentage C1InlineStackLimit C1MaxInlineLevel C1MaxInlineSize "
    "C1MaxRecursiveInlineLevel C1MaxTrivialSize CICompilerCount CodeCacheExpansionSize CodeCacheMinBlockLength "
    "CodeCacheSegmentSize CodeEntryAlignment CompilerDirectivesLimit CompilerThreadPriority CompilerThreadStackSize "
    "CompressedClassSpaceSize ConcGCThreads ConditionalMoveLimit DefaultMaxRAMFraction DiagnoseSyncOnValueBasedClasses "
    "DominatorSearchLimit EliminateAllocationArraySizeLimit EliminateAllocationFieldsLimit EpsilonMaxTLABSize "
    "EpsilonMinHeapExpand EpsilonPrintHeapSteps EpsilonTLABDecayTime EpsilonUpdateCountersStep ErgoHeapSizeLimit "
    "ErrorLogPrintCodeLimit ErrorLogTimeout FreqInlineSize FullGCHeapDumpLimit G1AdaptiveIHOPNumInitialSamples "
    "G1ConcRefinementGreenZone G1ConcRefinementRedZone G1ConcRefinementServiceIntervalMillis G1ConcRefinementThreads "
    "G1ConcRefinementThresholdStep G1ConcRefinementYellowZone G1ConcRSHotCardLimit G1ConcRSLogCacheSize "
    "G1ConfidencePercent G1EagerReclaimRemSetThreshold G1ExpandByPercentOfAvailable G1HeapRegionSize "
    "G1HeapWastePercent G1MaxNewSizePercent G1MixedGCCountTarget G1MixedGCLiveThresholdPercent G1NewSizePercent "
    "G1NumCardsCostSampleThreshold G1NumCodeRootsCostSampleThreshold G1NumCollectionsKeepPinned G1OldCSetGroupSize "
    "G1OldCSetRegionThresholdPercent G1PeriodicGCInterval G1RebuildRemSetChunkSize G1RefProcDrainInterval "
    "G1RemSetArrayOfCardsEntries G1RemSetCoarsenHowlBitmapToHowlFullPercent G1RemSetCoarsenHowlToFullPercent "
    "G1RemSetFreeMemoryRescheduleDelayMillis G1RemSetHowlMaxNumBuckets G1RemSetHowlNumBuckets G1ReservePercent "
    "G1RestoreRetainedRegionChunksPerWorker G1RetainRegionLiveThresholdPercent G1RSetRegionEntries "
    "G1RSetSparseRegionEntries G1RSetUpdatingPauseTimePercent G1SATBBufferEnqueueingThresholdPercent G1SATBBufferSize "
    "G1SummarizeRSetStatsPeriod G1UpdateBufferSize GCCardSizeInBytes GCDrainStackTargetSize "
    "GCLockerEdenExpansionPercent GCLockerRetryAllocationCount GCPauseIntervalMillis GCTimeRatio "
    "GuaranteedAsyncDeflationInterval GuaranteedSafepointInterval HandshakeTimeout hashCode HeapBaseMinAddress "
    "HeapDumpGzipLevel HeapFirstMaximumCompactionCount HeapMaximumCompactionInterval HeapSearchSteps "
    "HeapSizePerGCThread HotMethodDetectionLimit IncreaseFirstTierCompileThresholdAt InitArrayShortSize "
    "InitialCodeCacheSize InitialRAMFraction InitialSurvivorRatio InitialTenuringThreshold "
    "InitiatingHeapOccupancyPercent InlineCacheBufferSize InlineFrequencyCount InlineSmallCode InteriorEntryAlignment "
    "InterpreterProfilePercentage JavaPriority10_To_OSPriority JavaPriority1_To_OSPriority JavaPriority2_To_OSPriority "
    "JavaPriority3_To_OSPriority JavaPriority4_To_OSPriority JavaPriority5_To_OSPriority JavaPriority6_To_OSPriority "
    "JavaPriority7_To_OSPriority JavaPriority8_To_OSPriority JavaPriority9_To_OSPriority JVMCICompilerIdleDelay "
    "JVMCICounterSize JVMCIEventLogLevel JVMCIHostThreads JVMCINMethodSizeLimit JVMCIThreads "
    "JVMCIThreadsPerNativeLibraryRuntime JVMCITraceLevel LargePageHeapSizeThreshold LargePageSizeInBytes "
    "LightweightFastLockingSpins LiveNodeCountInliningCutoff LockingMode LogEventsBufferEntries LoopMaxUnroll "
    "LoopOptsCount LoopPercentProfileLimit LoopStripMiningIter LoopStripMiningIterShortLoop LoopUnrollLimit "
    "LoopUnrollMin MallocMaxTestWords MarkStackSize MarkStackSizeMax MarkSweepAlwaysCompactCount MarkSweepDeadRatio "
    "MaxBCEAEstimateLevel MaxBCEAEstimateSize MaxGCMinorPauseMillis MaxGCPauseMillis MaxHeapFreeRatio MaxInlineLevel "
    "MaxInlineSize MaxJNILocalCapacity MaxJumpTableSize MaxJumpTableSparseness MaxLabelRootDepth MaxLoopPad "
    "MaxMetaspaceExpansion MaxMetaspaceFreeRatio MaxRAMFraction MaxRecursiveInlineLevel "
    "MaxTenuringThreshold MaxTrivialSize MaxVectorSize MetaspaceSize MinHeapDeltaBytes MinHeapFreeRatio MinHeapSize "
    "MinInliningThreshold MinJumpTableSize MinMetaspaceExpansion MinMetaspaceFreeRatio MinPassesBeforeFlush "
    "MinRAMFraction MinSurvivorRatio MinTLABSize MonitorDeflationMax MonitorUnlinkBatch MonitorUsedDeflationThreshold "
    "MultiArrayExpandLimit NewRatio NewSizeThreadIncrease NmethodSweepActivity NoAsyncDeflationProgressMax "
    "NodeLimitFudgeFactor NonNMethodCodeHeapSize NonProfiledCodeHeapSize NUMAChunkResizeWeight "
    "NUMAInterleaveGranularity NUMAPageScanRate NUMASpaceResizeRate NumberOfLoopInstrToAlign OldPLABSize OldSize "
    "OnStackReplacePercentage OptoLoopAlignment ParallelGCBufferWastePct ParallelOldDeadWoodLimiterMean "
    "ParallelOldDeadWoodLimiterStdDev ParGCArrayScanChunk PartialPeelNewPhiDelta PausePadding "
    "PerBytecodeRecompilationCutoff PerBytecodeTrapLimit PerfDataMemorySize PerfDataSamplingInterval "
    "PerfMaxStringConstLength PerMethodRecompilationCutoff PerMethodSpecTrapLimit PerMethodTrapLimit PLABWeight "
    "PrefetchCopyIntervalInBytes PrefetchFieldsAhead PrefetchScanIntervalInBytes PretenureSizeThreshold "
    "PreTouchParallelChunkSize ProcessDistributionStride ProfiledCodeHeapSize ProfileMaturityPercentage "
    "PromotedPadding QueuedAllocationWarningCount RefDiscoveryPolicy ReferencesPerThread RepeatCompilation "
    "RTMAbortRatio RTMAbortThreshold RTMLockingCalculationDelay RTMLockingThreshold RTMRetryCount RTMSpinLoopCount "
    "RTMTotalCountIncrRate SafepointTimeoutDelay ScavengeRootsInCode SelfDestructTimer ServiceThreadCleanupInterval "
    "SharedBaseAddress SharedSymbolTableBucketSize ShenandoahAdaptiveSampleFrequencyHz "
    "ShenandoahAdaptiveSampleSizeSeconds ShenandoahAgingCyclePeriod ShenandoahAllocationThreshold "
    "ShenandoahAllocSpikeFactor ShenandoahCoalesceChance ShenandoahControlIntervalAdjustPeriod "
    "ShenandoahControlIntervalMax ShenandoahControlIntervalMin ShenandoahCriticalFreeThreshold "
    "ShenandoahDoNotIgnoreGrowthAfterYoungCycles ShenandoahEvacReserve ShenandoahExpediteMixedThreshold "
    "ShenandoahExpeditePromotionsThreshold ShenandoahFullGCThreshold ShenandoahGarbageThreshold "
    "ShenandoahGenerationalHumongousReserve ShenandoahGenerationalMaxTenuringAge ShenandoahGenerationalMinTenuringAge "
    "ShenandoahGenerationalTenuringCohortPopulationThreshold ShenandoahGuaranteedGCInterval "
    "ShenandoahGuaranteedOldGCInterval ShenandoahGuaranteedYoungGCInterval ShenandoahHumongousThreshold "
    "ShenandoahIgnoreGarbageThreshold ShenandoahIgnoreOldGrowthBelowPercentage ShenandoahImmediateThreshold "
    "ShenandoahInitFreeThreshold ShenandoahLearningSteps ShenandoahMarkLoopStride ShenandoahMarkScanPrefetch "
    "ShenandoahMaxRegionSize ShenandoahMaxSATBBufferFlushes ShenandoahMaxYoungPercentage ShenandoahMinFreeThreshold "
    "ShenandoahMinimumOldTimeMs ShenandoahMinRegionSize ShenandoahMinYoungPercentage ShenandoahNoProgressThreshold "
    "ShenandoahOldCompactionReserve ShenandoahOldEvacRatioPercent ShenandoahOldGarbageThreshold "
    "ShenandoahPacingCycleSlack ShenandoahPacingIdleSlack ShenandoahPacingMaxDelay ShenandoahParallelRegionStride "
    "ShenandoahRegionSamplingRate ShenandoahRegionSize ShenandoahSATBBufferSize ShenandoahTargetNumRegions "
    "ShenandoahUncommitDelay ShenandoahUnloadClassesFrequency ShenandoahVerifyLevel SoftMaxHeapSize "
    "SoftRefLRUPolicyMSPerMB SpecTrapLimitExtraEntries StackRedPages StackReservedPages StackShadowPages "
    "StackYellowPages StartAggressiveSweepingAt StressSeed StringDeduplicationAgeThreshold "
    "StringDeduplicationCleanupDeadMinimum StringDeduplicationCleanupDeadPercent StringDeduplicationHashSeed "
    "StringDeduplicationInitialTableSize StringTableSize SuperWordAutomaticAlignment "
    "SuperWordStoreToLoadForwardingFailureDetection SurvivorPadding SurvivorRatio SymbolTableSize TargetPLABWastePct "
    "TargetSurvivorRatio TenuredGenerationSizeIncrement TenuredGenerationSizeSupplement "
    "TenuredGenerationSizeSupplementDecay ThreadPriorityPolicy ThresholdTolerance Tier0BackedgeNotifyFreqLog "
    "Tier0Delay Tier0InvokeNotifyFreqLog Tier0ProfilingStartPercentage Tier23InlineeNotifyFreqLog "
    "Tier2BackedgeNotifyFreqLog Tier2BackEdgeThreshold Tier2CompileThreshold Tier2InvokeNotifyFreqLog "
    "Tier3BackedgeNotifyFreqLog Tier3BackEdgeThreshold Tier3CompileThreshold Tier3DelayOff Tier3DelayOn "
    "Tier3InvocationThreshold Tier3InvokeNotifyFreqLog Tier3LoadFeedback Tier3MinInvocationThreshold "
    "Tier4CompileThreshold Tier4LoadFeedback "
    "Tier4MinInvocationThreshold TieredCompileTaskTimeout TieredOldPercentage TieredRateUpdateMaxTime "
    "TieredRateUpdateMinTime TimerSlack TLABAllocationWeight TLABRefillWasteFraction TLABSize TLABWasteIncrement "
    "TLABWasteTargetPercent TrackedInitializationLimit TrimNativeHeapInterval TypeProfileArgsLimit TypeProfileLevel "
    "TypeProfileMajorReceiverPercent TypeProfileParmsLimit TypeProfileSubTypeCheckCommonThreshold TypeProfileWidth "
    "UnguardOnExecutionViolation UseAVX UseBootstrapCallInfo UserThreadWaitAttemptsAtExit UseSSE ValueMapInitialSize "
    "ValueMapMaxLoopSize ValueSearchLimit VerifyArchivedFields VerifyConstraintCasts VerifyGCLevel VerifyGCStartAt "
    "VMThreadPriority VMThreadStackSize WorkStealingHardSpins WorkStealingSleepMillis WorkStealingSpinToYieldRatio "
    "WorkStealingYieldsBeforeSleep X86ICacheSync YoungGenerationSizeIncrement YoungGenerationSizeSupplement "
    "YoungGenerationSizeSupplementDecay YoungPLABSize ZIndexDistributorStrategy ZMarkStackSpaceLimit ZOldGCThreads "
    "ZStatisticsInterval ZTenuringThreshold ZUncommitDelay ZYoungGCThreads";

constexpr std::string_view kDoubles =
    "CompileThresholdScaling EpsilonTLABElasticity EscapeAnalysisTimeout G1ConcMarkStepDurationMillis "
    "G1LastPLABAverageOccupancy G1PeriodicGCSystemLoadThreshold G1RemSetFreeMemoryKeepExcessRatio "
    "G1RemSetFreeMemoryStepDurationMillis InitialRAMPercentage InlineFrequencyRatio JVMCINativeLibraryThreadFraction "
    "MinInlineFrequencyRatio MinRAMPercentage ObjectCountCutOffPercent ShenandoahAdaptiveDecayFactor "
    "ShenandoahAdaptiveInitialConfidence ShenandoahAdaptiveInitialSpikeThreshold ShenandoahEvacWaste "
    "ShenandoahGenerationalTenuringMortalityRateThreshold ShenandoahMinOldGenGrowthPercent ShenandoahOldEvacWaste "
    "ShenandoahPacingSurcharge ShenandoahPromoEvacWaste StringDeduplicationGrowTableLoad "
    "StringDeduplicationShrinkTableLoad StringDeduplicationTargetTableLoad SweeperThreshold Tier0ProfileDelayFactor "
    "Tier2ProfileDelayFactor ZAllocationSpikeTolerance ZAsyncUnmappingLimit ZCollectionInterval "
    "ZCollectionIntervalMajor ZCollectionIntervalMinor ZFragmentationLimit ZYoungCompactionLimit";

constexpr std::string_view kTexts =
    "AbortVMOnException AbortVMOnExceptionMessage AllocateHeapAt AOTCache AOTCacheOutput AOTConfiguration AOTMode "
    "ArchiveClassesAtExit CompilationMode CompileCommand CompileCommandFile CompileOnly CompilerDirectivesFile "
    "ControlIntrinsic DisableIntrinsic DumpLoadedClassList ErrorFile ExtraSharedClassListFile FlightRecorderOptions "
    "HeapDumpPath InlineDataFile JVMCILibDumpJNIConfig JVMCILibPath JVMCINativeLibraryErrorFile "
    "LogClassLoadingCauseFor LogFile MallocLimit MetaspaceReclaimPolicy NativeMemoryTracking OnError "
    "OnOutOfMemoryError PerfDataSaveFile PrintAssemblyOptions ReplayDataFile SharedArchiveConfigFile SharedArchiveFile "
    "SharedClassListFile ShenandoahGCHeuristics ShenandoahGCMode TraceJVMTI VerifyGCType VerifySubSet";

struct Group {
  std::string_view names;
  FlagType type;
  std::string_view value;
};

constexpr Group kGroups[] = {{kBooleans, FlagType::Boolean, "false"},
                             {kIntegers, FlagType::Integer, "0"},
                             {kDoubles, FlagType::Double, "0"},
                             {kTexts, FlagType::Text, ""}};

}  // namespace

std::optional<FlagValue> find_ignored_flag(std::string_view name) {
  for (const Group& group : kGroups) {
    if (const std::string_view known = find_word(name, group.names); !known.empty()) {
      return FlagValue{.name = known, .type = group.type, .value = std::string(group.value)};
    }
  }
  return std::nullopt;
}

std::vector<FlagValue> all_ignored_flags() {
  std::vector<FlagValue> all;
  for (const Group& group : kGroups) {
    for (const std::string_view name : split(group.names, ' ')) {
      all.push_back({.name = name, .type = group.type, .value = std::string(group.value)});
    }
  }
  return all;
}

}  // namespace landfall
