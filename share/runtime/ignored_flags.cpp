#include "share/runtime/ignored_flags.hpp"

#include "share/utilities/words.hpp"

namespace landfall {
namespace {

// All that a release build of HotSpot 17 accepts, but for those that ask for something other than running the program,
// such as DumpSharedSpaces. Each list is one string, which unlike an array of names costs no relocations at
// start-up.

constexpr std::string_view kBooleans =
    "AbortVMOnCompilationFailure AbortVMOnSafepointTimeout AbortVMOnVMOperationTimeout AdjustStackSizeForTLS "
    "AggressiveHeap AggressiveUnboxing AlignVector AllowArchivingWithJavaAgent AllowParallelDefineClass "
    "AllowRedefinitionToAddDeleteMethods AllowUserSignalHandlers AllowVectorizeOnDemand AlwaysActAsServerClassMachine "
    "AlwaysAtomicAccesses AlwaysCompileLoopMethods AlwaysLockClassLoader AlwaysPreTouch AlwaysRestoreFPU "
    "AlwaysSafeConstructors AlwaysTenure AutoCreateSharedArchive BackgroundCompilation BlockLayoutByFrequency "
    "BlockLayoutRotateLoops BootstrapJVMCI C1OptimizeVirtualCallProfiling C1ProfileBranches C1ProfileCalls "
    "C1ProfileCheckcasts C1ProfileInlinedCalls C1ProfileVirtualCalls C1UpdateMethodData CheckIntrinsics CheckJNICalls "
    "CICompilerCountPerCPU CIPrintCompileQueue CITime ClassUnloading ClassUnloadingWithConcurrentMark ClipInlining "
    "CompilerDirectivesIgnoreCompileCommands CompilerDirectivesPrint CreateCoredumpOnCrash CreateMinidumpOnCrash "
    "CriticalJNINatives DebugInlinedCalls DebugNonSafepoints DeferInitialCardMark DeoptimizeNMethodBarriersALot "
    "DisableAttachMechanism DisablePrimordialThreadGuardPages DisplayVMOutput DisplayVMOutputToStderr "
    "DisplayVMOutputToStdout DoEscapeAnalysis DontCompileHugeMethods DontYieldALot DoReserveCopyInSuperWord "
    "DTraceAllocProbes DTraceMethodProbes DTraceMonitorProbes DumpPrivateMappingsInCore "
    "DumpReplayDataOnError DumpSharedMappingsInCore DynamicallyResizeSystemDictionaries EagerJVMCI EagerXrunInit "
    "EliminateAllocations EliminateAutoBox EliminateLocks EliminateNestedLocks EnableDynamicAgentLoading EnableJVMCI "
    "EnableJVMCIProduct EnableThreadSMRStatistics EnableVectorAggressiveReboxing EnableVectorReboxing "
    "EnableVectorSupport EpsilonElasticTLAB EpsilonElasticTLABDecay ErrorFileToStderr ErrorFileToStdout "
    "EstimateArgEscape ExecutingUnitTests ExpandSubTypeCheckAtParseTime ExplicitGCInvokesConcurrent "
    "ExtendedDTraceProbes ExtensiveErrorReports FilterSpuriousWakeups FlightRecorder FoldStableValues "
    "ForceTimeHighResolution ForceUnreachable G1EagerReclaimHumongousObjects "
    "G1EagerReclaimHumongousObjectsWithStaleRefs G1PeriodicGCInvokesConcurrent G1UseAdaptiveConcRefinement "
    "G1UseAdaptiveIHOP G1UsePreventiveGC G1UseReferencePrecleaning G1VerifyHeapRegionCodeRoots "
    "G1VerifyRSetsDuringFullGC GCParallelVerificationEnabled HandshakeALot HeapDumpAfterFullGC HeapDumpBeforeFullGC "
    "HeapDumpOnOutOfMemoryError IdealizeClearArrayNode IgnoreEmptyClassPaths ImplicitNullChecks IncrementalInline "
    "IncrementalInlineForceCleanup IncrementalInlineMH IncrementalInlineVirtual InjectGCWorkerCreationFailure "
    "InlineArrayCopy InlineClassNatives InlineMathNatives InlineNatives InlineNIOCheckIndex InlineObjectCopy "
    "InlineObjectHash InlineReflectionGetCallerClass InlineSynchronizedMethods InlineThreadNatives InlineUnsafeOps "
    "IntelJccErratumMitigation JavaMonitorsInStackTrace JVMCICountersExcludeCompiler LoadExecStackDllInVMThread "
    "LogCompilation LogEvents LogTouchedMethods LogVMOutput LoopUnswitching MaxFDLimit MetaspaceGuardAllocations "
    "MetaspaceHandleDeallocations MethodFlushing NeverActAsServerClassMachine NeverTenure NUMAStats "
    "OmitStackTraceInFastThrow OptimizeExpensiveOps OptimizeFill OptimizePtrCompare OptimizeStringConcat OptoBundling "
    "OptoRegScheduling OptoScheduling ParallelRefProcBalancingEnabled ParallelRefProcEnabled "
    "PartialPeelAtUnsignedTests PartialPeelLoop PerfAllowAtExitRegistration PerfBypassFileSystemCheck "
    "PerfDataSaveToFile PerfDisableSharedMem PostLoopMultiversioning PreferContainerQuotaForCPUCount "
    "PreferInterpreterNativeStubs PreserveAllAnnotations PreserveFramePointer PrintAdapterHandlers "
    "PrintBiasedLockingStatistics PrintBootstrap PrintClassHistogram PrintCodeCache PrintCodeCacheOnCompilation "
    "PrintCodeHeapAnalytics PrintCommandLineFlags PrintCompilation2 PrintConcurrentLocks "
    "PrintExtendedThreadInfo PrintHeapAtSIGBREAK PrintInlining PrintInterpreter PrintIntrinsics "
    "PrintMetaspaceStatisticsAtExit PrintMethodData PrintMethodFlushingStatistics PrintMethodHandleStubs "
    "PrintNativeNMethods PrintNMethods PrintNMTStatistics PrintOptoAssembly PrintPreciseBiasedLockingStatistics "
    "PrintPreciseRTMLockingStatistics PrintSharedDictionary PrintSignatureHandlers PrintStringTableStatistics "
    "PrintStubCode PrintTieredEvents PrintTouchedMethodsAtExit PrintVMOptions ProfileDynamicTypes ProfileInterpreter "
    "PSChunkLargeArrays RangeCheckElimination ReassociateInvariants RecordDynamicDumpInfo ReduceBulkZeroing "
    "ReduceFieldZeroing ReduceInitialCardMarks ReduceNumberOfCompilerThreads RegisterFinalizersAtInit "
    "RelaxAccessControlCheck ResizePLAB ResizeTLAB RestoreMXCSROnJNICalls RestrictReservedStack RewriteBytecodes "
    "RewriteFrequentPairs SafepointALot SafepointTimeout ScavengeBeforeFullGC SegmentedCodeCache SerializeVMOutput "
    "ShenandoahAllocFailureALot ShenandoahAlwaysClearSoftRefs ShenandoahCASBarrier ShenandoahCloneBarrier "
    "ShenandoahDegeneratedGC ShenandoahElasticTLAB ShenandoahEvacReserveOverflow ShenandoahHumongousMoves "
    "ShenandoahImplicitGCInvokesConcurrent ShenandoahIUBarrier ShenandoahLoadRefBarrier "
    "ShenandoahLoopOptsAfterExpansion ShenandoahNMethodBarrier ShenandoahOOMDuringEvacALot ShenandoahPacing "
    "ShenandoahRegionSampling ShenandoahSATBBarrier ShenandoahSelfFixing ShenandoahStackWatermarkBarrier "
    "ShenandoahSuspendibleWorkers ShenandoahUncommit ShenandoahVerify ShowMessageBoxOnError ShowRegistersOnAssert "
    "ShrinkHeapInSteps SpecialArraysEquals SpecialEncodeISOArray SpecialStringCompareTo SpecialStringEquals "
    "SpecialStringIndexOf SplitIfBlocks StackTraceInThrowable StartAttachListener StressCCP StressCodeAging StressGCM "
    "StressIGVN StressLCM StressLdcRewrite StringDeduplicationResizeALot SuperWordLoopUnrollAnalysis "
    "SuperWordReductions SuppressFatalErrorMessage THPStackMitigation ThreadPriorityVerbose TieredCompilation "
    "TimeLinearScan TLABStats TraceCompilerThreads TraceSpilling TraceTypeProfile TrapBasedNullChecks "
    "TrapBasedRangeChecks TrustFinalNonStaticFields UnlockDiagnosticVMOptions UnlockExperimentalVMOptions "
    "UseAdaptiveGenerationSizePolicyAtMajorCollection UseAdaptiveGenerationSizePolicyAtMinorCollection "
    "UseAdaptiveNUMAChunkSizing UseAdaptiveSizeDecayMajorGCCost UseAdaptiveSizePolicy "
    "UseAdaptiveSizePolicyFootprintGoal UseAdaptiveSizePolicyWithSystemGC UseAddressNop UseAdler32Intrinsics UseAES "
    "UseAESCTRIntrinsics UseAESIntrinsics UseBASE64Intrinsics UseBiasedLocking UseBimorphicInlining "
    "UseBMI1Instructions UseBMI2Instructions UseCharacterCompareIntrinsics UseCLMUL UseCMoveUnconditionally "
    "UseCodeAging UseCodeCacheFlushing UseCompiler UseCondCardMark UseContainerCpuShares UseCopySignIntrinsic "
    "UseCountedLoopSafepoints UseCounterDecay UseCountLeadingZerosInstruction UseCountTrailingZerosInstruction "
    "UseCpuAllocPath UseCRC32CIntrinsics UseCRC32Intrinsics UseCriticalCompilerThreadPriority "
    "UseCriticalJavaThreadPriority UseDilithiumIntrinsics UseDivMod UseDynamicNumberOfCompilerThreads "
    "UseDynamicNumberOfGCThreads UseEmptySlotsInSupers UseEpsilonGC UseFastJNIAccessors UseFastStosb "
    "UseFastUnorderedTimeStamps UseFMA UseFPUForSpilling UseG1GC UseGHASHIntrinsics UseHeavyMonitors UseHugeTLBFS "
    "UseIncDec UseInlineCaches UseInlineDepthForSpeculativeTypes UseInterpreter UseJumpTables UseJVMCICompiler "
    "UseJVMCINativeLibrary UseKNLSetting UseKyberIntrinsics UseLargePages UseLargePagesIndividualAllocation "
    "UseLargePagesInMetaspace UseLibmIntrinsic UseLinuxPosixThreadCPUClocks UseLoopCounter UseLoopInvariantCodeMotion "
    "UseLoopPredicate UseMathExactIntrinsics UseMaximumCompactionOnSystemGC UseMD5Intrinsics "
    "UseMontgomeryMultiplyIntrinsic UseMontgomerySquareIntrinsic UseMulAddIntrinsic UseMultiplyToLenIntrinsic "
    "UseNewCode UseNewCode2 UseNewCode3 UseNewLongLShift UseNotificationThread UseNUMA UseNUMAInterleaving "
    "UseOnlyInlinedBimorphic UseOnStackReplacement UseOprofile UseOptoBiasInlining UseParallelGC UsePerfData "
    "UsePopCountInstruction UseProfiledLoopPredicate UsePSAdaptiveSurvivorSizePolicy UseRTMDeopt UseRTMForStackLocks "
    "UseRTMLocking UseRTMXendForLockBusy UseSerialGC UseSHA UseSHA1Intrinsics UseSHA256Intrinsics UseSHA3Intrinsics "
    "UseSHA512Intrinsics UseSharedSpaces UseShenandoahGC UseSHM UseSignalChaining UseSignumIntrinsic "
    "UseSquareToLenIntrinsic UseSSE42Intrinsics UseStoreImmI16 UseStringDeduplication UseSubwordForMaxVector "
    "UseSuperWord UseSwitchProfiling UseThreadPriorities UseTransparentHugePages UseTypeProfile UseTypeSpeculation "
    "UseUnalignedAccesses UseUnalignedLoadStores UseVectorCmov UseVectorizedMismatchIntrinsic UseVectorMacroLogic "
    "UseVectorStubs UseVtableBasedCHA UseXMMForArrayCopy UseXMMForObjInit UseXmmI2D UseXmmI2F UseXmmLoadAndClearUpper "
    "UseXmmRegToRegMoveAll UseZGC VerifyAdapterCalls VerifyAfterGC VerifyBeforeExit VerifyBeforeGC "
    "VerifyBeforeIteration VerifyDependencies VerifyDuringGC VerifyDuringStartup VerifyMethodHandles "
    "VerifyObjectStartArray VerifyReceiverTypes VerifyRememberedSets VerifySharedSpaces VerifyStringTableAtExit "
    "WhiteBoxAPI ZeroTLAB ZGenerational ZProactive ZStressRelocateInPlace ZUncommit ZVerifyForwarding ZVerifyMarking "
    "ZVerifyObjects ZVerifyRoots ZVerifyViews";

constexpr std::string_view kIntegers =
    "AbortVMOnVMOperationTimeoutDelay AdaptiveSizeDecrementScaleFactor AdaptiveSizeMajorGCDecayTimeScale "
    "AdaptiveSizePolicyCollectionCostMargin AdaptiveSizePolicyInitializingSteps AdaptiveSizePolicyOutputInterval "
    "AdaptiveSizePolicyWeight AdaptiveSizeThroughPutPolicy AdaptiveTimeWeight AliasLevel "
    "AllocateInstancePrefetchLines AllocatePrefetchDistance AllocatePrefetchInstr AllocatePrefetchLines "
    "AllocatePrefetchStepSize AllocatePrefetchStyle ArchiveRelocationMode ArrayAllocatorMallocLimit "
    "ArrayCopyLoadStoreMaxElem ArrayOperationPartialInlineSize AsyncDeflationInterval AsyncLogBufferSize "
    "AvgMonitorsPerThreadEstimate AVX3Threshold BaseFootPrintEstimate BCEATraceLevel BiasedLockingBulkRebiasThreshold "
    "BiasedLockingBulkRevokeThreshold BiasedLockingDecayTime BiasedLockingStartupDelay "
    "BlockLayoutMinDiamondPercentage C1InlineStackLimit C1MaxInlineLevel C1MaxInlineSize C1MaxRecursiveInlineLevel "
    "C1MaxTrivialSize CICompilerCount CodeCacheExpansionSize CodeCacheMinBlockLength CodeCacheSegmentSize "
    "CompilerDirectivesLimit CompilerThreadPriority CompilerThreadStackSize CompressedClassSpaceSize "
    "ConcGCThreads ConditionalMoveLimit DefaultMaxRAMFraction DiagnoseSyncOnValueBasedClasses DominatorSearchLimit "
    "EliminateAllocationArraySizeLimit EliminateAllocationFieldsLimit EpsilonMaxTLABSize EpsilonMinHeapExpand "
    "EpsilonPrintHeapSteps EpsilonTLABDecayTime EpsilonUpdateCountersStep ErgoHeapSizeLimit ErrorLogPrintCodeLimit "
    "ErrorLogTimeout FreqInlineSize G1AdaptiveIHOPNumInitialSamples G1ConcRefinementGreenZone G1ConcRefinementRedZone "
    "G1ConcRefinementServiceIntervalMillis G1ConcRefinementThreads G1ConcRefinementThresholdStep "
    "G1ConcRefinementYellowZone G1ConcRSHotCardLimit G1ConcRSLogCacheSize G1ConfidencePercent "
    "G1EagerReclaimRemSetThreshold G1ExpandByPercentOfAvailable G1HeapRegionSize G1HeapWastePercent "
    "G1MaxNewSizePercent G1MixedGCCountTarget G1MixedGCLiveThresholdPercent G1NewSizePercent "
    "G1OldCSetRegionThresholdPercent G1PeriodicGCInterval G1RebuildRemSetChunkSize G1RefProcDrainInterval "
    "G1ReservePercent G1RSetRegionEntries G1RSetSparseRegionEntries G1RSetUpdatingPauseTimePercent "
    "G1SATBBufferEnqueueingThresholdPercent G1SATBBufferSize G1SummarizeRSetStatsPeriod G1UpdateBufferSize "
    "GCDrainStackTargetSize GCLockerEdenExpansionPercent GCLockerRetryAllocationCount GCPauseIntervalMillis "
    "GCTimeRatio GuaranteedAsyncDeflationInterval GuaranteedSafepointInterval HandshakeTimeout hashCode "
    "HeapBaseMinAddress HeapDumpGzipLevel HeapFirstMaximumCompactionCount HeapMaximumCompactionInterval "
    "HeapSearchSteps HeapSizePerGCThread HotMethodDetectionLimit IncreaseFirstTierCompileThresholdAt "
    "InitArrayShortSize InitialCodeCacheSize InitialRAMFraction InitialSurvivorRatio InitialTenuringThreshold "
    "InitiatingHeapOccupancyPercent InlineCacheBufferSize InlineFrequencyCount InlineSmallCode InteriorEntryAlignment "
    "InterpreterProfilePercentage JavaPriority10_To_OSPriority JavaPriority1_To_OSPriority "
    "JavaPriority2_To_OSPriority JavaPriority3_To_OSPriority JavaPriority4_To_OSPriority JavaPriority5_To_OSPriority "
    "JavaPriority6_To_OSPriority JavaPriority7_To_OSPriority JavaPriority8_To_OSPriority JavaPriority9_To_OSPriority "
    "JVMCICounterSize JVMCIEventLogLevel JVMCIHostThreads JVMCINMethodSizeLimit JVMCIThreads JVMCITraceLevel "
    "LargePageHeapSizeThreshold LargePageSizeInBytes LiveNodeCountInliningCutoff LogEventsBufferEntries LoopMaxUnroll "
    "LoopOptsCount LoopPercentProfileLimit LoopStripMiningIter LoopStripMiningIterShortLoop LoopUnrollLimit "
    "LoopUnrollMin MallocMaxTestWords MarkStackSize MarkStackSizeMax MarkSweepAlwaysCompactCount MarkSweepDeadRatio "
    "MaxBCEAEstimateLevel MaxBCEAEstimateSize MaxGCMinorPauseMillis MaxGCPauseMillis MaxHeapFreeRatio MaxInlineLevel "
    "MaxInlineSize MaxJNILocalCapacity MaxJumpTableSize MaxJumpTableSparseness MaxLabelRootDepth MaxLoopPad "
    "MaxMetaspaceExpansion MaxMetaspaceFreeRatio MaxNodeLimit MaxRAMFraction MaxRecursiveInlineLevel "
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
    "RTMAbortRatio RTMAbortThreshold RTMLockingCalculationDelay RTMLockingThreshold "
    "RTMRetryCount RTMSpinLoopCount RTMTotalCountIncrRate SafepointTimeoutDelay ScavengeRootsInCode SelfDestructTimer "
    "SharedBaseAddress SharedSymbolTableBucketSize ShenandoahAdaptiveSampleFrequencyHz "
    "ShenandoahAdaptiveSampleSizeSeconds ShenandoahAllocationThreshold ShenandoahAllocSpikeFactor "
    "ShenandoahControlIntervalAdjustPeriod ShenandoahControlIntervalMax ShenandoahControlIntervalMin "
    "ShenandoahCriticalFreeThreshold ShenandoahEvacReserve ShenandoahFullGCThreshold ShenandoahGarbageThreshold "
    "ShenandoahGuaranteedGCInterval ShenandoahHumongousThreshold ShenandoahImmediateThreshold "
    "ShenandoahInitFreeThreshold ShenandoahLearningSteps ShenandoahMarkLoopStride ShenandoahMarkScanPrefetch "
    "ShenandoahMaxRegionSize ShenandoahMaxSATBBufferFlushes ShenandoahMinFreeThreshold ShenandoahMinRegionSize "
    "ShenandoahPacingCycleSlack ShenandoahPacingIdleSlack ShenandoahPacingMaxDelay ShenandoahParallelRegionStride "
    "ShenandoahRegionSamplingRate ShenandoahRegionSize ShenandoahSATBBufferSize ShenandoahTargetNumRegions "
    "ShenandoahUncommitDelay ShenandoahUnloadClassesFrequency ShenandoahVerifyLevel SoftMaxHeapSize "
    "SoftRefLRUPolicyMSPerMB SpecTrapLimitExtraEntries StackRedPages StackReservedPages StackShadowPages "
    "StackYellowPages StartAggressiveSweepingAt StressSeed StringDeduplicationAgeThreshold "
    "StringDeduplicationCleanupDeadMinimum StringDeduplicationCleanupDeadPercent StringDeduplicationHashSeed "
    "StringDeduplicationInitialTableSize StringTableSize SurvivorPadding SurvivorRatio SymbolTableSize "
    "TargetPLABWastePct TargetSurvivorRatio TenuredGenerationSizeIncrement TenuredGenerationSizeSupplement "
    "TenuredGenerationSizeSupplementDecay ThreadPriorityPolicy ThresholdTolerance Tier0BackedgeNotifyFreqLog "
    "Tier0Delay Tier0InvokeNotifyFreqLog Tier0ProfilingStartPercentage Tier23InlineeNotifyFreqLog "
    "Tier2BackedgeNotifyFreqLog Tier2BackEdgeThreshold Tier2CompileThreshold Tier2InvokeNotifyFreqLog "
    "Tier3BackedgeNotifyFreqLog Tier3BackEdgeThreshold Tier3CompileThreshold Tier3DelayOff Tier3DelayOn "
    "Tier3InvocationThreshold Tier3InvokeNotifyFreqLog Tier3LoadFeedback Tier3MinInvocationThreshold "
    "Tier4BackEdgeThreshold Tier4CompileThreshold Tier4InvocationThreshold Tier4LoadFeedback "
    "Tier4MinInvocationThreshold TieredCompileTaskTimeout TieredOldPercentage TieredRateUpdateMaxTime "
    "TieredRateUpdateMinTime TimerSlack TLABAllocationWeight TLABRefillWasteFraction TLABSize "
    "TLABWasteIncrement TLABWasteTargetPercent TrackedInitializationLimit TrimNativeHeapInterval TypeProfileArgsLimit "
    "TypeProfileLevel TypeProfileMajorReceiverPercent TypeProfileParmsLimit TypeProfileWidth "
    "UnguardOnExecutionViolation UseAVX UseBootstrapCallInfo UseSSE ValueMapInitialSize ValueMapMaxLoopSize "
    "ValueSearchLimit VerifyArchivedFields VerifyGCLevel VerifyGCStartAt VMThreadPriority VMThreadStackSize "
    "WorkStealingHardSpins WorkStealingSleepMillis WorkStealingSpinToYieldRatio WorkStealingYieldsBeforeSleep "
    "YoungGenerationSizeIncrement YoungGenerationSizeSupplement YoungGenerationSizeSupplementDecay YoungPLABSize "
    "ZMarkStackSpaceLimit ZStatisticsInterval ZUncommitDelay";

constexpr std::string_view kDoubles =
    "CompileThresholdScaling EpsilonTLABElasticity EscapeAnalysisTimeout G1ConcMarkStepDurationMillis "
    "G1LastPLABAverageOccupancy G1PeriodicGCSystemLoadThreshold InitialRAMPercentage MinRAMPercentage "
    "ObjectCountCutOffPercent ShenandoahAdaptiveDecayFactor ShenandoahAdaptiveInitialConfidence "
    "ShenandoahAdaptiveInitialSpikeThreshold ShenandoahEvacWaste ShenandoahPacingSurcharge "
    "StringDeduplicationGrowTableLoad StringDeduplicationShrinkTableLoad StringDeduplicationTargetTableLoad "
    "SweeperThreshold ZAllocationSpikeTolerance ZCollectionInterval ZFragmentationLimit";

constexpr std::string_view kTexts =
    "AbortVMOnException AbortVMOnExceptionMessage AllocateHeapAt ArchiveClassesAtExit CompilationMode CompileCommand "
    "CompileCommandFile CompileOnly CompilerDirectivesFile ControlIntrinsic DisableIntrinsic DumpLoadedClassList "
    "ErrorFile ExtraSharedClassListFile FlightRecorderOptions HeapDumpPath InlineDataFile JVMCILibDumpJNIConfig "
    "JVMCILibPath LogFile MetaspaceReclaimPolicy NativeMemoryTracking OnError OnOutOfMemoryError PerfDataSaveFile "
    "PrintAssemblyOptions ReplayDataFile SharedArchiveConfigFile SharedArchiveFile SharedClassListFile "
    "ShenandoahGCHeuristics ShenandoahGCMode TraceJVMTI VerifyGCType VerifySubSet";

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
